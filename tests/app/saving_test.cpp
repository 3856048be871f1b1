// Saves and signals, as whole programs.
#include "core/files.hpp"
#include "support/art.hpp"
#include "support/desktop.hpp"
#include "support/expect.hpp"

#include <fmt/core.h>

#include <csignal>

namespace troupe::test {
namespace {

struct Saving : testing::Test {
    Folder folder;
    std::vector<std::string> environment{"SDL_VIDEODRIVER=dummy",
                                         "XDG_DATA_HOME=" + folder.path("data")};

    Process start(const std::string& orders, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"env", "--default-signal", "--chdir", folder.path(),
                                     program("awkward"), "do " + orders});
        return Process(flags, environment);
    }
    Outcome play(const std::string& orders, const std::vector<std::string>& flags = {}) const {
        return start(orders + " quit", flags).wait();
    }
    std::string saved() const {
        const std::string log = play("").err;
        return log.substr(0, log.find('\n'));
    }
};

} // namespace

TEST_F(Saving, AnOldCopyDoesNotUndoWhatANewOneSaved) {
    play("level=1 key=1 hat=1");
    Process old = start("?go volume=3 -hat quit");
    ASSERT_TRUE(old.says("saves:"));
    play("level=2 -key");
    folder.write("go", "");
    EXPECT_EQ(old.wait().status, 0);
    EXPECT_EQ(saved(), "saves: level=2 volume=3.");
}

TEST_F(Saving, CopiesThatSaveAtOnceLoseNothingAndEachHasItsOwnRecording) {
    std::vector<std::unique_ptr<Process>> games;
    std::string expected = "saves:";
    for (const char name : {'a', 'b', 'c', 'd'}) {
        std::string keys;
        for (int i = 10; i < 50; ++i) keys += fmt::format(" {}{}=1", name, i);
        // NOLINTNEXTLINE(modernize-make-unique): a process cannot be moved
        games.emplace_back(new Process(start("?go" + keys + " quit")));
        expected += keys;
    }
    for (const auto& game : games) ASSERT_TRUE(game->says("saves:"));
    folder.write("go", "");
    for (const auto& game : games) EXPECT_THAT(game->wait().err, Not(HasSubstr("note:")));
    EXPECT_TRUE(std::filesystem::exists(folder.path("data/troupe/Awkward/recordings/00004.rec")));
    EXPECT_EQ(saved(), expected + ".");
}

TEST_F(Saving, OldInputOnNewCodeIsSavedOnlyIfItUndoesNothing) {
    play("level=9");
    start("coin=1", {"--record", "run.rec", "--ticks", "5"}).wait();
    const std::vector<std::string> restart{"--resume", "run.rec", "--keep-saves", "--ticks", "8"};
    for (const char* orders : {"clear . . . . . level=1", "coin=1 level=1", ". . . . . . coin=2"}) {
        const Outcome outcome = start(orders, restart).wait();
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("progress is not being saved"));
        EXPECT_EQ(saved(), "saves: coin=1 level=9.");
    }
    start("coin=1 best=4 . . . . level=10", restart).wait();
    EXPECT_EQ(saved(), "saves: best=4 coin=1 level=10.");
}

TEST_F(Saving, AnEmptyOrRelativeDataHomeMeansTheUsualFolder) {
    play("old=1");
    environment = {"SDL_VIDEODRIVER=dummy", "HOME=" + folder.path("home"), "XDG_DATA_HOME=data"};
    play("a=1"); // takes along what Troupe 0.2 would have saved under that relative name
    environment.back() = "XDG_DATA_HOME=";
    play("b=1");
    environment.back() = "XDG_DATA_HOME=" + folder.path("home/.local/share");
    EXPECT_EQ(saved(), "saves: a=1 b=1 old=1.");
}

TEST_F(Saving, EachSignalToQuitWritesTheLastChange) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        Process game = start(fmt::format("a=0 a={} end", signal));
        ASSERT_TRUE(game.says("did end"));
        game.signal(signal);
        if (signal == SIGHUP) game.signal(signal); // from the terminal, and from the shell
        EXPECT_THAT(game.wait().status, testing::AnyOf(0, 128 + SIGHUP));
        EXPECT_EQ(saved(), fmt::format("saves: a={}.", signal));
    }
}

TEST_F(Saving, ASignalEndsAStuckTickAndKeepsWhatCameBefore) {
    for (const int signal : {SIGINT, SIGTERM}) {
        Process game = start(fmt::format("a=0 a={} hang", signal));
        ASSERT_TRUE(game.says("did hang"));
        game.signal(signal);
        const Outcome outcome = game.wait();
        EXPECT_EQ(outcome.status, 128 + signal);
        EXPECT_THAT(outcome.err,
                    HasSubstr("was stuck; this run can be played again with --replay"));
        EXPECT_EQ(saved(), fmt::format("saves: a={}.", signal));
    }
}

TEST_F(Saving, ASignalEndsAResumeOrAReplayThatNeverWould) {
    start("", {"--headless", "--record", "run.rec"}).wait();
    for (const char* flag : {"--resume", "--replay"}) {
        for (const char* mode : {"--headless", "--fullscreen"}) {
            Process game = start("hang", {flag, "run.rec", mode});
            ASSERT_TRUE(game.says("did hang"));
            game.signal(SIGTERM);
            EXPECT_EQ(game.wait().status, 128 + SIGTERM);
        }
    }
}

TEST_F(Saving, AStackOverflowNamesItsRecording) {
    const Outcome outcome = play("overflow");
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("crashed; this run can be played again with --replay"));
}

TEST_F(Saving, ThePlayerIsToldOnScreenUntilSavingWorksAgain) {
    const std::string obstacle = folder.write("data", "");
    const Desktop desktop;
    Process game = desktop.start({program("awkward"), "do a=1"}, {environment.back()});
    const auto shows = [&](Color color) { return !find_color(desktop.screen(), color).empty(); };
    EXPECT_TRUE(eventually([&] { return shows(rgb(0xb01838)); })) << game.errors_so_far();
    std::filesystem::remove(obstacle);
    EXPECT_TRUE(eventually([&] { return !shows(rgb(0xb01838)); }));
    game.signal(SIGTERM);
    game.wait();
    EXPECT_EQ(saved(), "saves: a=1.");
}

} // namespace troupe::test
