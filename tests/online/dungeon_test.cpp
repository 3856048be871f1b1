#include "examples/dungeon_player.hpp"
#include "online/home.hpp"
#include "studio/workbench.hpp"

namespace troupe::test {
namespace {

/// Two machines at the dungeon's title.
struct OnlineDungeon : testing::Test {
    using Game = ScenesFrom<keep::Title>;
    using Player = Home<keep::Title>;

    OnlineDungeon() {
        for (Player* home : {&host, &guest})
            home->launch({.line = {.lag = 60ms}, .frames_a_second = 15});
        guest.wait_until([&] { return guest->tick() > 5; });
    }

    template <class Scene>
    static Scene* scene_of(Player& home) {
        auto& game = dynamic_cast<detail::GameOf<Game>&>(home->app().runner().session().game());
        return game.game.find<Scene>();
    }
    template <class Scene>
    static Scene& open_scene(Player& home) {
        Scene* scene = scene_of<Scene>(home);
        if (scene == nullptr) throw Error("that scene is not open");
        return *scene;
    }
    static keep::Quest& quest_of(Player& home) { return open_scene<keep::Quest>(home); }
    std::string line() { return open_scene<Conversation>(host).runner().line().text.plain(); }

    void press(Player& home, std::initializer_list<Key> keys) {
        for (const Key key : keys) {
            home->press(key);
            room.run_for(350ms);
        }
    }
    /// The guest works the menus, names the hero and joins.
    void begin_quest() {
        press(guest, {Key::space, Key::space, Key::space}); // the last takes the field over
        guest->act([](InputCollector& input) {
            input.type("Pip");
            input.type(EditKey::enter);
        });
        room.run_for(1s);
        press(guest, {Key::x});
        ASSERT_TRUE(quest_of(host).rooms.hero(1));
    }
    static Vec2 owl_of(Player& home) {
        for (const Actor talker : quest_of(home).rooms.stage().tagged("talker")) {
            if (talker.properties().text("node") == "Owl") return talker.box().center();
        }
        throw Error("there is no owl");
    }
    void click_on_owl(Player& home) {
        const Point at = quest_of(home).rooms.stage().to_canvas(owl_of(home), {320, 180});
        home->act([at](InputCollector& input) { input.move_mouse(at); });
        home->press(Mouse::left);
        room.run_for(500ms);
    }
    /// Up to the next choice, or the end.
    void read_on(Player& home) {
        for (int presses = 0; presses < 12; ++presses) {
            const Conversation* talk = scene_of<Conversation>(host);
            if (talk == nullptr || talk->runner().state() == YarnRunner::State::options) break;
            press(home, {Key::space});
        }
        room.run_for(1s);
    }

    Simulation room{dungeon_settings(), detail::maker_of<Game>(), 1,
                    detail::open_assets(dungeon_settings())};
    Player host{room};
    Player guest{room};
};

TEST_F(OnlineDungeon, QuitAtTheTitleAsksAndEndsOnlyTheMachineThatChoseIt) {
    press(guest, {Key::down, Key::down, Key::space});
    press(guest, {Key::escape});
    EXPECT_FALSE(guest->has_ended());
    press(guest, {Key::space});
    press(guest, {Key::space});
    EXPECT_TRUE(guest->has_ended());
    EXPECT_EQ(guest->fault(), "");
    EXPECT_FALSE(host->has_ended());
    EXPECT_TRUE(host.context().input().present(0));
    EXPECT_FALSE(host.context().input().present(1));
}

TEST_F(OnlineDungeon, AGuestWhoQuitsFromThePauseTakesOnlyTheirHeroAway) {
    begin_quest();
    press(guest, {Key::escape, Key::down, Key::down, Key::space, Key::space});
    EXPECT_TRUE(guest->has_ended());
    press(host, {Key::escape});
    ASSERT_EQ(scene_of<keep::Pause>(host), nullptr);
    ASSERT_NE(scene_of<keep::Quest>(host), nullptr);
    EXPECT_TRUE(quest_of(host).rooms.hero(0));
    EXPECT_FALSE(quest_of(host).rooms.hero(1));

    guest.launch();
    guest.wait_for(Phase::playing);
    room.run_for(500ms);
    press(guest, {Key::x});
    EXPECT_TRUE(quest_of(host).rooms.hero(1));
}

// With one machine left, a test can change its game.
TEST_F(OnlineDungeon, TheHeroOfAHostWhoHasGoneCostsNoHeartsAndGivesTheGuestNoHints) {
    begin_quest();
    host.quit();
    room.run_for(500ms);
    Rooms& rooms = quest_of(guest).rooms;
    const auto hint = [&] {
        const Image& frame = guest->app().draw(1);
        const auto row = frame.pixels().subspan(170 * 320 + 145, 30);
        return std::vector(row.begin(), row.end());
    };
    const auto put = [&](int player, Vec2 at) {
        const Actor hero = rooms.stage()[rooms.hero(player)];
        hero.teleport(hero.position() + at - hero.box().center());
        room.run_for(200ms);
    };
    const auto first_hint = hint();
    put(0, owl_of(guest) - rooms.stage()[rooms.hero(0)].facing() * 12);
    ASSERT_TRUE(keep::thing_before(rooms.stage()[rooms.hero(0)]));
    EXPECT_TRUE(hint() == first_hint);

    for (const int player : {0, 1}) {
        const Actor monster = rooms.spawn(guest->app().runner().session().context(), "slime");
        monster.teleport(rooms.stage()[rooms.hero(player)].position());
        room.run_for(200ms);
        EXPECT_EQ(quest_of(guest).hearts, keep::full_hearts - player);
    }
}

TEST_F(OnlineDungeon, AGuestsClickBeginsATalkThatBothCanTurnAndAnswer) {
    begin_quest();
    click_on_owl(guest);
    ASSERT_NE(scene_of<Conversation>(host), nullptr);
    EXPECT_THAT(line(), HasSubstr("Pip, at last"));
    read_on(host);
    press(guest, {Key::down, Key::space}); // the treasure, which the camera goes to see
    room.run_for(3s);
    EXPECT_THAT(line(), HasSubstr("in the ruins"));
    read_on(guest);
    press(host, {Key::up, Key::space});
    EXPECT_EQ(scene_of<Conversation>(guest), nullptr);
    for (Player* home : {&host, &guest}) {
        EXPECT_EQ(home->context().saves().get("$coins", 0), 3);
        EXPECT_EQ((*home)->fault(), "");
    }
}

} // namespace
} // namespace troupe::test
