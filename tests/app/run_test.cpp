// The flags that every game has, tried on the examples.
#include "core/files.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace troupe::test {
namespace {

struct RunFlags : testing::Test {
    Folder folder;
    const std::string playthrough = project_file("examples/platformer/playthrough.txt");

    static std::string hash_after(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {program("platformer"), "--headless", "--hash"});
        const Outcome outcome = run(flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.out, testing::MatchesRegex("[0-9a-f]{16}\n"));
        return outcome.out;
    }
    Image screenshot() const { return decode_image(read_file(folder.path("shot.png"))); }
};

void expect_failure(const Outcome& outcome, int status, const std::string& line) {
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(line), testing::MatchesRegex("[^\n]*\n")));
    EXPECT_EQ(outcome.out, "");
}

} // namespace

TEST_F(RunFlags, TheSameInputGivesTheSameHashAndAnyOtherAnother) {
    const std::string won = hash_after({"--input", playthrough});
    EXPECT_EQ(hash_after({"--input", playthrough}), won);
    EXPECT_NE(hash_after({"--input", folder.write("more.txt", read_file(playthrough) +
                                                                  "90 left down\n94 left up\n")}),
              won);
    EXPECT_NE(hash_after({"--input", playthrough, "--seed", "1"}), won);
    EXPECT_NE(hash_after({"--ticks", "10"}), hash_after({"--ticks", "11"}));
    EXPECT_EQ(hash_after({"--ticks", "010"}), hash_after({"--ticks=10"}));
}

TEST_F(RunFlags, TheScreenshotIsOfTheLastTick) {
    const std::string input = folder.write("in.txt", "2 right down");
    for (const int ticks : {0, 7}) {
        run({program("hello"), "--headless", "--ticks", std::to_string(ticks), "--input", input,
             "--screenshot", folder.path("shot.png")});
        EXPECT_EQ(screenshot().size(), (Size{320, 180}));
        EXPECT_EQ(find_color(screenshot(), rgb(0xffd166)).x, ticks == 0 ? 152 : 157);
    }
}

TEST_F(RunFlags, EachFaultIsOneLineThatNamesItsCause) {
    const std::string hello = program("hello");
    expect_failure(run({hello, "--hedless"}), 2,
                   "hello: unknown flag \"--hedless\"; did you mean \"--headless\"?");
    expect_failure(run({hello, "--ticks", "-5"}), 2, "--ticks: \"-5\" is not a whole number");
    expect_failure(run({hello, "--seed"}), 2, "--seed");
    expect_failure(run({hello, "--headless", "--input", folder.path("none.txt")}), 1,
                   "none.txt: no such file");
    expect_failure(
        run({hello, "--headless", "--input", folder.write("bad.txt", "1 jump down\nsoon jump up")}),
        1, "bad.txt:2: \"soon\" is not a tick");
    expect_failure(run({hello, "--headless", "--screenshot", folder.path()}), 1,
                   "cannot be written");
    expect_failure(run({hello}), 1, "--headless runs without one");
}

TEST(WorldOnly, TheExampleWalksOverTheHillAndFillsThePit) {
    const Outcome outcome = run({program("world_only")});
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("#X#"), HasSubstr("stopped at x = 176")));
}

} // namespace troupe::test
