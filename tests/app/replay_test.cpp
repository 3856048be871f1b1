// Recording and replaying, as whole programs.
#include "core/files.hpp"
#include "support/art.hpp"
#include "support/desktop.hpp"
#include "support/expect.hpp"

#include <csignal>

namespace troupe::test {
namespace {

struct Replays : testing::Test {
    Folder folder;
    const std::string file = folder.path("run.rec");
    const std::string input = folder.write("in.txt", "5 jump down\n130 action down\n200 jump up");
    const std::string data = "XDG_DATA_HOME=" + folder.path("data");
    const std::string kept = folder.path("data/troupe/Awkward/recordings/00001.rec");

    Outcome headless(const std::string& game, std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {program("awkward"), game, "--headless"});
        return run(flags, {data});
    }
    Process windowed(const std::string& game, std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {program("awkward"), game});
        return Process(flags, {data, "SDL_VIDEODRIVER=dummy"});
    }
};

} // namespace

TEST_F(Replays, GiveTheSameHashAndNameWhereAChangedGameDiffers) {
    const Outcome first =
        headless("calm", {"--input", input, "--seed", "9", "--record", file, "--hash"});
    const Outcome again = headless("calm", {"--replay", file, "--hash"});
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(again.out, first.out);
    const Outcome changed = headless("drift", {"--replay", file});
    EXPECT_EQ(changed.status, 1);
    EXPECT_THAT(changed.err, HasSubstr("differs from the recording between ticks 120 and 180\n"));
    EXPECT_EQ(headless("drift", {"--resume", file}).status, 0);
    EXPECT_EQ(headless("calm", {"--replay", file, "--seed", "1"}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path("data")));
}

TEST_F(Replays, ALongResumeShowsItsProgressAndEscapePlaysOnFromThere) {
    headless("calm", {"--ticks", "30000", "--record", file});
    const Desktop desktop;
    Process game = desktop.start({program("awkward"), "dawdle", "--resume", file}, {data});
    ASSERT_TRUE(desktop.focus("Awkward"));
    const auto has_banner = [&] { return !find_color(desktop.screen(), rgb(0xb01838)).empty(); };
    EXPECT_TRUE(eventually(has_banner));
    EXPECT_TRUE(game.says(" of 30000, "));
    desktop.xdotool({"key", "Escape"});
    EXPECT_TRUE(eventually([&] { return !has_banner(); }));
    desktop.xdotool({"key", "Escape"}); // the game's own, which quits
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, Not(HasSubstr("at tick 29940")));
}

TEST_F(Replays, TheLastPartOfASecondIsCheckedToo) {
    headless("calm", {"--input", input, "--ticks", "140", "--record", file});
    EXPECT_THAT(headless("drift", {"--replay", file}).err, HasSubstr("between ticks 120 and 140"));
}

TEST_F(Replays, AnErrorOrACrashNamesARecordingThatBringsItBack) {
    const std::string soon = folder.write("soon.txt", "3 action down");
    const Outcome thrown = windowed("throw", {"--input", soon}).wait();
    EXPECT_EQ(thrown.status, 1);
    EXPECT_THAT(thrown.err, AllOf(HasSubstr("in tick 3: the sponge burst"), HasSubstr(kept)));
    EXPECT_THAT(headless("throw", {"--replay", kept}).err,
                HasSubstr("in tick 3: the sponge burst"));

    std::filesystem::remove(kept);
    const Outcome crashed = windowed("crash", {"--input", soon}).wait();
    EXPECT_EQ(crashed.status, 128 + SIGABRT);
    EXPECT_THAT(crashed.err, HasSubstr("--replay " + kept));
    EXPECT_EQ(headless("crash", {"--replay", kept}).status, 128 + SIGABRT);
}

TEST_F(Replays, AKilledRunIsKeptWithTheSavesThatItBeganWith) {
    windowed("calm", {"--ticks", "2", "--record", file}).wait();
    Process game = windowed("calm", {});
    ASSERT_TRUE(game.says("at tick 60"));
    game.signal(SIGKILL);
    game.wait();
    const std::string save = read_file(folder.path("data/troupe/Awkward/save"));
    const Outcome replayed = windowed("calm", {"--replay", kept, "--ticks", "61"}).wait();
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_THAT(replayed.err, AllOf(HasSubstr("runs before: 1"), HasSubstr("at tick 60")));
    windowed("calm", {"--resume", file, "--ticks", "5"}).wait();
    EXPECT_EQ(read_file(folder.path("data/troupe/Awkward/save")), save);
    EXPECT_THAT(headless("calm", {"--replay", file, "--record", file}).err,
                HasSubstr("would overwrite"));
    EXPECT_THAT(headless("calm", {}).err, HasSubstr("runs before: 0"));
}

TEST_F(Replays, ARecordingSaysWhenItsAssetsHaveChanged) {
    std::filesystem::copy(project_file("tests/studio/room"), folder.path("room"));
    const auto play = [&](const char* flag) {
        return run_troupe({"play", folder.path("room/room.tmx"), "--headless", flag, file});
    };
    play("--record");
    EXPECT_EQ(play("--replay").err, "");
    folder.write("room/hero.character.json", R"({"box": [0, 0, 5, 5], "control": "top_down"})");
    const Outcome changed = play("--replay");
    EXPECT_EQ(changed.status, 1);
    EXPECT_THAT(changed.err, HasSubstr("and 60; the asset \"hero.character.json\" has changed"));
}

TEST_F(Replays, TheSyncTestNamesTheFirstTickWithAStaticCounter) {
    EXPECT_EQ(headless("calm", {"--sync-test", "--input", input, "--hash"}).out,
              headless("calm", {"--input", input, "--hash"}).out);
    const Outcome state = headless("leaky", {"--sync-test"});
    EXPECT_EQ(state.status, 1);
    EXPECT_THAT(state.err, HasSubstr("in tick 7 the game's state differs"));
    EXPECT_THAT(headless("leaky_picture", {"--sync-test"}).err,
                HasSubstr("in tick 7 the game's picture, first at the pixel 1,3, differs"));
}

TEST_F(Replays, AGameThatCannotBeCopiedStillRecordsAndReplays) {
    const Outcome first = windowed("uncopyable", {"--ticks", "20", "--hash"}).wait();
    EXPECT_EQ(first.out.size(), 17) << first.err;
    EXPECT_EQ(headless("uncopyable", {"--replay", kept, "--hash"}).out, first.out);
    EXPECT_THAT(headless("uncopyable", {"--sync-test"}).err, HasSubstr("that can be copied"));
}

TEST_F(Replays, ARealWindowAtAnUnevenRateWithARewindReplaysHeadless) {
    const Desktop desktop;
    Process game = desktop.start({program("awkward"), "stutter", "--hash"}, {data});
    ASSERT_TRUE(desktop.focus("Awkward") && game.says("at tick 0")) << game.errors_so_far();
    desktop.xdotool({"keydown", "Left", "mousemove", "500", "300", "sleep", "0.2", "key", "space"});
    ASSERT_TRUE(game.says("at tick 60"));
    // Shift is read once a frame, and this game's frames are slow.
    desktop.xdotool({"keydown", "Shift_L", "key", "F6", "sleep", "0.5", "keyup", "Shift_L"});
    desktop.xdotool({"key", "F6", "F7", "keyup", "Left", "sleep", "0.2", "key", "F5"});
    // Going back a second and playing on passes some whole second for a second time.
    EXPECT_TRUE(eventually([&] {
        const std::string log = game.errors_so_far();
        const std::string last = log.substr(log.rfind("at tick"));
        return log.find(last) != log.rfind(last);
    }));
    desktop.xdotool({"key", "x", "click", "1"});
    ASSERT_TRUE(eventually([&] {
        desktop.xdotool({"key", "Escape"});
        return !game.output_so_far().empty();
    }));
    const Outcome replayed = headless("calm", {"--replay", kept, "--hash"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, game.wait().out);
}

TEST_F(Replays, AGamesOwnFlagsAreReadShownAndChecked) {
    EXPECT_EQ(headless("herald", {}).out, "flags: 0 1.5 yard false\n");
    EXPECT_EQ(headless("herald", {"siege=-010", "--god", "--pace", "2", "--map", "god=1"}).out,
              "flags: -10 2 god=1 true\n");
    EXPECT_THAT(headless("herald", {"--help"}).out,
                testing::ContainsRegex("--siege N +How many enemies"));
    const Outcome wrong = headless("herald", {"--siege", "1.5"});
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr("--siege: \"1.5\" is not a whole number"));
    EXPECT_THAT(headless("herald", {"--seige=1"}).err, HasSubstr("did you mean \"--siege\"?"));
}

TEST_F(Replays, AGamesOwnFlagsAreRecordedAndNothingIsAnnouncedTwice) {
    EXPECT_EQ(headless("herald", {"--siege=7", "--sync-test", "--record", file}).out,
              "flags: 7 1.5 yard false\n");
    for (const char* flag : {"--replay", "--resume"}) {
        const Outcome again = headless("herald", {flag, file});
        EXPECT_EQ(again.status, 0);
        EXPECT_THAT(again.err, HasSubstr("flags: 7 1.5 yard false."));
        EXPECT_EQ(again.out, "");
    }
    EXPECT_THAT(headless("herald", {"--replay", file, "--siege", "8"}).err,
                HasSubstr("it was recorded with --siege 7, not 8"));
}

TEST_F(Replays, AVolumeIsKeptForTheNextRunAndAReplayHasTheOneThatWasRead) {
    windowed("herald", {}).wait();
    EXPECT_THAT(windowed("herald", {"--record", file}).wait().err, HasSubstr("music: 0.5."));
    EXPECT_THAT(windowed("herald", {"--replay", file}).wait().err, HasSubstr("music: 0.5."));
    EXPECT_THAT(windowed("herald", {}).wait().err, HasSubstr("music: 0.25."));
    EXPECT_FALSE(std::filesystem::exists(folder.path("data/troupe/Awkward/save")));
}

TEST_F(Replays, FullScreenIsRememberedForTheNextRun) {
    const Desktop desktop;
    const auto fills_screen = [&] { return find_color(desktop.screen(), rgb(0x2b2848)).width; };
    int windowed_width = 0;
    for (const bool is_first : {true, false}) {
        Process game = desktop.start({program("awkward"), "calm"}, {data});
        ASSERT_TRUE(desktop.focus("Awkward") && game.says("at tick 0"));
        if (is_first) {
            ASSERT_TRUE(eventually([&] { return (windowed_width = fills_screen()) > 0; }));
            desktop.xdotool({"key", "F11"});
        }
        EXPECT_TRUE(eventually([&] { return fills_screen() > windowed_width; }));
        game.signal(SIGTERM);
        game.wait();
    }
}

TEST_F(Replays, AReboundKeyWorksInTheNextRun) {
    windowed("rebind", {"--input", folder.write("now.txt", "0 action down"), "--ticks", "2"})
        .wait();
    const Desktop desktop;
    Process game = desktop.start({program("awkward"), "calm", "--hash"}, {data});
    ASSERT_TRUE(desktop.focus("Awkward"));
    desktop.xdotool({"key", "q"});
    EXPECT_TRUE(eventually([&] { return !game.output_so_far().empty(); }));
}

} // namespace troupe::test
