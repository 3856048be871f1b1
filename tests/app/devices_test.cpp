#include "app/rumbler.hpp"
#include "support/expect.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

struct Prompter {
    bool asks_in_tick = false;
    mutable std::string names;

    void tick(Context& /*ctx*/) const {
        if (asks_in_tick) prompt("jump");
    }
    void draw(Canvas& canvas) const {
        names = prompt("jump").name + "|" + prompt("jump", 1).name;
        canvas.draw(prompt("jump").picture, {});
    }

    TROUPE_FIELDS(asks_in_tick)
};

struct Shaker {
    static void tick(Context& ctx) {
        if (ctx.tick() == 1) ctx.rumble({.low = 1, .high = 0, .seconds = 0.05});
        if (ctx.tick() == 2) ctx.rumble({.low = 0.25, .high = 0.5, .seconds = 0.1});
        if (ctx.tick() == 3) ctx.rumble({}, 1); // who has no pad
        if (ctx.tick() == 20) ctx.rumble({.seconds = 1.2});
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct Rumbles : testing::Test, Platform {
    Rumbles() {
        pads.connect_pad(7, "pad");
        runner.add_listener(rumbler);
    }
    WindowState poll(InputCollector& /*input*/) override { return {}; }
    void present(std::span<const Plane> /*planes*/) override {}
    int refresh_rate() const override { return 0; }
    void rumble(InputCollector::PadId pad, const Rumble& rumble) override {
        felt.push_back(fmt::format("{}: {} {} {}", runner.now(), pad, rumble.low, rumble.high));
    }
    void play_until(int tick) {
        while (runner.now() < tick) {
            if (runner.now() == runner.end()) runner.predict_input({});
            runner.play();
        }
    }

    InputCollector pads{ControlMap()};
    detail::Runner runner{detail::Session({}, nullptr, detail::maker_of<Shaker>())};
    detail::Rumbler rumbler{*this, pads};
    std::vector<std::string> felt;
};

std::string names_in(TestRun<Prompter>& run) {
    run.step();
    run.frame();
    return run->names;
}

} // namespace

TEST_F(Rumbles, EachMotorFollowsTheStrongestAndALongOneIsRenewed) {
    play_until(100);
    EXPECT_THAT(felt, ElementsAre("2: 7 1 0", "3: 7 1 0.5", "5: 7 0.25 0.5", "9: 7 0 0",
                                  "21: 7 0.5 0.5", "51: 7 0.5 0.5", "81: 7 0.5 0.5", "93: 7 0 0"));
}

TEST_F(Rumbles, ATickThatIsPlayedAgainIsNotFeltAgain) {
    const detail::Session start = runner.session();
    play_until(12);
    const std::vector<std::string> once = felt;
    runner.replace_inputs(0, std::vector<detail::TickInput>(12));
    runner.confirm(12);
    runner.go_back(start);
    play_until(12);
    EXPECT_EQ(felt, once);
    EXPECT_EQ(felt.size(), 4);
}

TEST_F(Rumbles, APauseStopsThePad) {
    play_until(25);
    rumbler.stop();
    play_until(100);
    EXPECT_EQ(felt.back(), "25: 7 0 0");
    EXPECT_REFUSED(Context().rumble({.low = 2}), "from 0 to 1");
}

TEST(Prompts, FollowEachPlayersLastDeviceAndBindings) {
    TestRun<Prompter> run({{.controls = ControlMap().bind("jump", {Key::k}, 1)}});
    EXPECT_EQ(names_in(run), "Space|K");
    run.connect_pad(PadFamily::playstation);
    EXPECT_EQ(names_in(run), "Cross|K");
    run.press(Key::k);
    run.connect_pad(PadFamily::nintendo);
    EXPECT_EQ(names_in(run), "Cross|K");
    run.press(Mouse::left);
    run.context().rebind("jump", Key::j);
    EXPECT_EQ(names_in(run), "J|K");
    run.press(Pad::y);
    run.context().rebind("jump", Pad::left_trigger);
    EXPECT_EQ(names_in(run), "L2|K");
}

TEST(Prompts, AreRefusedInATick) {
    TestRun<Prompter> run;
    run.frame();
    run->asks_in_tick = true;
    EXPECT_REFUSED(run.step(), "only in `draw`");
}

TEST(Prompts, APlayerWithNoKeysIsShownThePad) {
    TestRun<Prompter> run;
    EXPECT_EQ(names_in(run), "Space|Pad A");
}

TEST(Prompts, EveryButtonOfAPadHasAPictureOfItsOwn) {
    for (const auto family : {PadFamily::xbox, PadFamily::playstation, PadFamily::nintendo}) {
        TestRun<Prompter> run;
        run.connect_pad(family);
        std::vector<Image> seen;
        for (int code = 0; const auto button = Source::from(2, code); ++code) {
            run.context().rebind("jump", *button);
            Image frame = run.frame();
            EXPECT_EQ(std::ranges::count(seen, frame), 0) << run->names;
            seen.push_back(std::move(frame));
        }
    }
}

TEST(KeyNames, AreTheCapitalsOnTheKeysOrElseTheUsOnes) {
    const auto named = [](Key key, char32_t typed) {
        Devices held;
        held.set_key_character(key, typed);
        return held.name(key);
    };
    EXPECT_EQ(named(Key::w, 'z') + named(Key::m, ',') + named(Key::semicolon, U'ö'), "Z,Ö");
    EXPECT_EQ(named(Key::minus, U'ß') + named(Key::i, U'ı') + named(Key::slash, U'ž') +
                  named(Key::comma, U'ş'),
              "ßIŽŞ");
    EXPECT_EQ(named(Key::two, U'é') + named(Key::w, U'ц') + named(Key::space, ' '), "2WSpace");
}

TEST(DeviceState, OptionsLookDifferentOnAnotherPadButHaveTheSameChecksum) {
    const auto played = [](PadFamily family) {
        TestRun<ScenesFrom<Options>> run({}, Theme{}, Options::Rows{{"Jump", "jump"}});
        run.connect_pad(family);
        run.step(3);
        return std::pair(run.hash(), run.frame());
    };
    const auto xbox = played(PadFamily::xbox);
    const auto playstation = played(PadFamily::playstation);
    EXPECT_EQ(xbox.first, playstation.first);
    EXPECT_FALSE(xbox.second == playstation.second);
}

TEST(DisplayOptions, EachRowFlipsItsPreferenceOnceForAPress) {
    TestRun<ScenesFrom<Options>> run({{.scaling = Scaling::fitted}});
    for (const char* action : {"action", "down", "down", "jump", "down", "left", "down"}) {
        run.press(action);
        run.step(2);
    }
    run.hold("right");
    for (int tick = 0; tick < 40; ++tick) {
        run.step();
        EXPECT_FALSE(run.context().vsync());
    }
    EXPECT_TRUE(run.context().full_screen());
    EXPECT_EQ(run.context().scaling(), Scaling::whole);
    for (const auto& [key, value] : run.context().preferences().table().all())
        EXPECT_TRUE(Preferences::is_key(key)) << key;
}

} // namespace troupe::test
