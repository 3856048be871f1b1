#include "online/home.hpp"
#include "online/wrong_room.hpp"
#include "support/files.hpp"

namespace troupe::test {
namespace {

struct TurnedAway : Files {
    /// What a machine ends with.
    std::string fault_of(const MachineDef& def) {
        Machine& machine = room.join("", def);
        EXPECT_TRUE(room.run_until([&] { return machine.has_ended(); }));
        return machine.fault();
    }

    Gathering<Party> room{100'000};
};

TEST_F(TurnedAway, ARelayThatIsDownIsNamed) {
    room.is_relay_down = true;
    EXPECT_EQ(fault_of({}), "relay:1/room: nobody answers at that address");
}

TEST_F(TurnedAway, AFullRoomSaysSoAndCanStillBeWatched) {
    const Settings two{.seats = 2};
    room.join("", {.settings = two});
    room.join("", {.settings = two});
    EXPECT_EQ(fault_of({}), "relay:1/room: the room is full");
    room.run_to(room.join("", {.flags = {"--watch"}}), 10);
}

TEST_F(TurnedAway, AnotherGameOrOtherAssetsAreToldApartAndTheRoomIsNoneTheWorse) {
    Machine& opener = room.join();
    for (const Settings& other : {Settings{.id = "other"}, Settings{.rate = 30},
                                  Settings{.controls = ControlMap().bind("duck", {Key::c})}})
        EXPECT_THAT(fault_of({.settings = other}), HasSubstr("for another game"));
    EXPECT_THAT(fault_of({.assets = assets()}), HasSubstr("has other assets"));
    EXPECT_EQ(opener.status().members.size(), 1U);
    room.join();
    room.run_to(opener, 10);
}

TEST_F(TurnedAway, AnotherEngineIsToldTheRoomsVersion) {
    using namespace detail::net;
    /// Answers as a room does that an earlier engine opened.
    struct OldRoom final : Link, RoomHost {
        void send(std::string_view packet) override {
            detail::ByteReader in(packet);
            const Head head = read_head(in);
            if (head.kind != PacketKind::hello) return;
            const Hello hello = read_hello(in);
            Hello opening = hello;
            opening.identity.engine = "0.0.9";
            answer = packet_of(head.key, Room(opening, *this, {}).admit(1, hello, {}, {}).value());
        }
        std::optional<std::string> receive() override { return std::exchange(answer, {}); }
        void send(const Peer& /*to*/, std::string_view /*packet*/) override {}
        void forget(std::uint64_t /*key*/, const std::optional<Refusal>& /*why*/) override {}

        std::optional<std::string> answer;
    };
    EXPECT_THAT(fault_of({.open_link = [](auto&&) { return std::make_unique<OldRoom>(); }}),
                HasSubstr("another engine version: Troupe 0.0.9"));
}

TEST_F(TurnedAway, ACodeOpensNoRoom) {
    EXPECT_EQ(fault_of({.flags = {"--join", "abcde fghjk", "--relay", "relay:1"}, .joins = false}),
              "ABCDE-FGHJK: there is no such room");
}

TEST_F(TurnedAway, GuestsAreToldWhenTheOpenerLeavesOrIsLongGoneBeforeTheStart) {
    for (const bool is_killed : {false, true}) {
        Home<DeskParty> opener(room);
        opener.launch({.flags = {"--players", "3"}, .settings = home_settings()});
        Machine& guest = room.join();
        is_killed ? opener->kill() : opener.quit();
        ASSERT_TRUE(room.run_until([&] { return guest.has_ended(); }, 3min));
        EXPECT_EQ(guest.fault(), "whoever opened the room has left");
    }
}

TEST_F(TurnedAway, ARoomThatSendsAMillionInputsForOneTickIsLeft) {
    detail::Timeline timeline(0);
    EXPECT_REFUSED(for (int i = 0; i < 1'100'000; ++i) timeline.add({}), "more input at once");
}

TEST_F(TurnedAway, ALostConnectionSaysSoAndNamesARecordingThatReplays) {
    Machine& first = room.join("5 jump down");
    room.join();
    room.run_to(first, 30);
    room.is_relay_down = true;
    ASSERT_TRUE(room.finish());
    EXPECT_THAT(first.fault(), testing::StartsWith("the connection was lost; this run can be"));
    const detail::Session replayed = room.replay(room.folder.path("0.rec"));
    EXPECT_EQ(dynamic_cast<detail::GameOf<Party>&>(replayed.game()).game.guests[0].jumps, 1);
}

TEST_F(TurnedAway, AGameThatCannotBeCopiedSaysSo) {
    struct Unique {
        void tick(Context& /*ctx*/) {}
        void draw(Canvas& /*canvas*/) const {}
        std::unique_ptr<int> owned;
    };
    EXPECT_EQ(fault_of({.make = detail::maker_of<Unique>()}),
              "this game cannot be copied, so it cannot be played online");
}

TEST_F(TurnedAway, AWrongEntryInARunningRoomLeadsBackOfflineWithAPlainMessage) {
    detail::ByteWriter setup;
    setup.fixed(0);
    setup.fixed(0);
    detail::write_start(setup, {});
    detail::net::History history;
    history.add({detail::net::Entry::Kind::setup, 0, 0, setup.bytes});
    std::string bytes(history.bytes());

    Home<DeskParty> home(room);
    home.launch({.joins = false, .settings = home_settings(), .open_link = [&](auto&&) {
                     return std::make_unique<WrongRoom>(bytes, 5);
                 }});
    home.press(Key::enter);
    home.at_desk([](Context& ctx) { ctx.online().join("12345-12345"); });
    home.wait_for(Phase::playing);
    bytes += "\x7f\x02\x01\x01"; // of a kind that there is not
    home.wait_for(Phase::offline);
    EXPECT_FALSE(home->has_ended());
    EXPECT_EQ(home->status().fault, "The room sent something that cannot be understood.");
}

TEST_F(TurnedAway, ANameStaysOneLineOfText) {
    const std::vector<std::pair<std::string, std::string>> names{
        {"[red]{0}\\", "[red]{0}\\"}, {"  two\r\nlines\t ", "two lines"},
        {"\x1b[2Jbell\a", "[2Jbell"}, {"caf\xe9 \xff\xc0\x80!", "caf !"},
        {"\n\x01 ", "Player 5"},      {std::string(63, 'a') + "é", std::string(63, 'a')}};
    std::vector<std::string> expected;
    for (const auto& [given, shown] : names) {
        room.join("", {.flags = {"--players", "6", "--player-name", given}});
        expected.push_back("+" + shown);
    }
    Machine& first = room.machines().front();
    room.run_to(first, 5);
    EXPECT_EQ(first.game<Party>().news, expected);
    EXPECT_EQ(Context().tr("{0}", first.status().members.at(0).name).plain(), names[0].second);
}

TEST(Invitations, ACodeIsReadAsPeopleTypeAndPasteIt) {
    const std::vector<std::string> relays{"a:1", "b:1", "c:1"};
    const detail::Invitation clean = detail::read_invitation("K7QM0-XW9R1", relays);
    EXPECT_EQ(clean.code(), "K7QM0-XW9R1");
    for (const char* text :
         {"k7qm0-xw9r1", "K7QM0XW9R1", "  K7 QM 0X W9 R1\r\n", "K7QMO-XW9RI", "k7qmo-xw9rl",
          "K7QM0\u2013XW9R1", "\ufeffK7QM0\u00a0XW9R1\u200b", "\"K7QM0-XW9R1\".", "`K7QM0-XW9R1`",
          "https://example.com/a.html?join=K7QM0-XW9R1", "<https://example.com/?join=k7qm0-xw9r1>",
          "example.com/?lang=en&join=K7QM0%E2%80%93XW9R1&from=chat#top"}) {
        const detail::Invitation read = detail::read_invitation(text, relays);
        EXPECT_EQ(read.address + "/" + read.room, clean.address + "/K7QM0XW9R1") << text;
        EXPECT_TRUE(read.is_code);
    }
    for (const char* text : {"", "K7QM0-XW9R", "K7QM0-XW9R12", "K7QM0-XW9RU", "a.html?join="})
        EXPECT_REFUSED(detail::read_invitation(text, relays), "ten letters and digits") << text;
}

TEST(Invitations, AnAddressIsReadWithItsRoomAlsoFromItsOwnLink) {
    for (const auto& [text, address, name] : std::vector<std::array<std::string, 3>>{
             {"example.com:7777/ring", "example.com:7777", "ring"},
             {" 10.0.0.2:7777\n", "10.0.0.2:7777", "game"},
             {"localhost:7777/", "localhost:7777", "game"},
             {"[::1]:7777/ring", "[::1]:7777", "ring"},
             {"[fe80::1]:7777", "[fe80::1]:7777", "game"},
             {"wss://example.com/relay/my room", "wss://example.com/relay", "my room"},
             {"ws://example.com:80", "ws://example.com:80", "game"},
             {"a.html?join=example.com%3A7777%2Fr%26b%23", "example.com:7777", "r&b#"}}) {
        const detail::Invitation read = detail::read_invitation(text, {});
        EXPECT_EQ(std::pair(read.address, read.room), std::pair(address, name)) << text;
        for (const char* page : {"https://example.com/a.html", "https://example.com/?v=2"})
            EXPECT_EQ(detail::read_invitation(read.link_from(page), {}).code(), read.code());
    }
    EXPECT_REFUSED(detail::read_invitation("a:1/" + std::string(65, 'r'), {}), "64 bytes");
}

TEST(Invitations, ANewRelayTakesItsShareOfCodesAndMovesNoOthers) {
    const std::vector<std::string> relays{"a:1", "b:1", "c:1"};
    std::map<std::string, int> shares;
    for (int number = 0; number < 300; ++number) {
        const std::string code = fmt::format("{:010}", number);
        const std::string now = detail::read_invitation(code, relays).address;
        ++shares[now];
        if (now == "c:1") continue;
        EXPECT_EQ(detail::read_invitation(code, std::span(relays).first(2)).address, now);
    }
    for (const std::string& relay : relays) EXPECT_NEAR(shares[relay], 100, 30);
}

TEST(OnlineFlags, AWrongUseIsRefusedInOneLineThatNamesTheFlag) {
    for (const auto& [words, why] : std::vector<std::pair<std::vector<const char*>, std::string>>{
             {{"--host", "7777", "--join", "a:1"}, "excludes"},
             {{"--watch"}, "--watch requires --join"},
             {{"--host", "7777", "--watch"}, "--watch requires --join"},
             {{"--join", "a:1", "--replay", "a.rec"}, "excludes"},
             {{"--host", "7777", "--resume", "a.rec"}, "excludes"},
             {{"--host", "7777", "--sync-test"}, "excludes"},
             {{"--join", ""}, "--join: its value is empty"},
             {{"--host", ""}, "--host: its value is empty"},
             {{"--players", "9"}, "from 1 to 8"},
             {{"--players", "0"}, "from 1 to 8"},
             {{"--lag", "-1"}, "from 0 to 2000"},
             {{"--jitter", "5ms"}, "from 0 to 2000"},
             {{"--loss", "101"}, "from 0 to 100"},
             {{"--loss", "nan"}, "from 0 to 100"}}) {
        std::vector<const char*> line{"game"};
        line.insert(line.end(), words.begin(), words.end());
        detail::RunFlags flags;
        testing::internal::CaptureStderr();
        EXPECT_EQ(parse_run_flags(flags, {}, static_cast<int>(line.size()), line.data()), 2);
        const std::string said = testing::internal::GetCapturedStderr();
        EXPECT_THAT(said, HasSubstr(why));
        EXPECT_EQ(std::ranges::count(said, '\n'), 1) << said;
    }
    Simulation simulation({.seats = 2}, detail::maker_of<Party>());
    EXPECT_REFUSED(simulation.add({.flags = {"--players", "3"}}), "has 2 seats");
    EXPECT_REFUSED(simulation.add({.flags = {"--join", "7777"}, .joins = false}), "HOST:PORT/ROOM");
    EXPECT_REFUSED(simulation.add({.flags = {"--join", "12345-12345"}, .joins = false}),
                   "names no relay");
}

} // namespace
} // namespace troupe::test
