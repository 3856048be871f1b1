#include "core/files.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

#include <troupe/gfx/canvas.hpp>

namespace troupe::test {
namespace {

// The first slot, and no name.
constexpr const char* dungeon_menus =
    "5 start down\n6 start up\n10 start down\n11 start up\n15 edit enter\n";

struct Game {
    std::string name;
    /// Input with which it is lost, by that tick.
    std::string losing;
    int lost_by = 0;
    /// Where an ending's headline is.
    Area headline{60, 30, 200, 40};

    friend std::ostream& operator<<(std::ostream& out, const Game& game) {
        return out << game.name;
    }
};

struct Games : testing::TestWithParam<Game> {
    Folder folder;
    const std::string playthrough =
        project_file("examples/" + GetParam().name + "/playthrough.txt");

    void play(std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {program(GetParam().name), "--headless", "--screenshot",
                                     folder.path("end.png")});
        const Outcome outcome = run(flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
    /// An ending dims all else, so only its headline has a pure colour.
    bool headline_is(Color color) const {
        Image headline(GetParam().headline.size());
        Canvas(headline).draw(decode_image(read_file(folder.path("end.png"))),
                              -GetParam().headline.corner());
        return std::ranges::count(headline.pixels(), to_pixel(color)) > 400;
    }
};

} // namespace

TEST_P(Games, TheStoredInputWins) {
    play({"--input", playthrough});
    EXPECT_TRUE(headline_is(rgb(0xffd166)));
}

TEST_P(Games, TheBotFindsInputThatWins) {
    const Outcome bot = run({program("troupe_bots"), project_file("examples"), GetParam().name});
    ASSERT_EQ(bot.status, 0) << bot.err;
    play({"--input", folder.write("in.txt", bot.out)});
    EXPECT_TRUE(headline_is(rgb(0xffd166)));
}

TEST_P(Games, CanBeLost) {
    play({"--input", folder.write("in.txt", "5 start down\n6 start up\n" + GetParam().losing),
          "--ticks", std::to_string(GetParam().lost_by)});
    EXPECT_TRUE(headline_is(rgb(0xe0524d)));
    EXPECT_FALSE(headline_is(rgb(0xffd166)));
}

TEST_P(Games, AStretchPassesTheSyncTest) {
    play({"--input", playthrough, "--ticks", "1000", "--sync-test"});
}

namespace {

// Takes the last gift of each offer, and walks straight into the horde.
std::string charging() {
    std::string input = "30 right down\n90 mouse 240 96\n";
    for (int tick = 100; tick < 2500; tick += 20)
        input += fmt::format("{0} click down\n{0} click up\n", tick);
    return input;
}

} // namespace

INSTANTIATE_TEST_SUITE_P(
    Examples, Games,
    testing::Values(Game{"platformer", "30 right down", 2000},
                    Game{"dungeon",
                         dungeon_menus +
                             std::string("40 up down\n240 up up\n240 left down\n270 left up"),
                         2500},
                    Game{"horde", charging(), 2500, {120, 50, 240, 50}}),
    testing::PrintToStringParamName());

namespace {

/// The last frame of a new game in which the second player has joined.
Image dungeon_for_two(const std::string& input, int ticks) {
    const Folder folder;
    const Outcome outcome =
        run({program("dungeon"), "--headless", "--sync-test", "--input",
             folder.write("in.txt", dungeon_menus + ("60 1:action down\n" + input)), "--ticks",
             std::to_string(ticks), "--screenshot", folder.path("a.png")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return decode_image(read_file(folder.path("a.png")));
}

/// The line between two views is not lit, so it has its own colour from top to bottom.
bool is_split(const Image& frame) {
    Image middle(Size{4, 180});
    Canvas(middle).draw(frame, Point{-158, 0});
    return std::ranges::count(middle.pixels(), to_pixel(rgb(0xfff8ec))) >= 180;
}

} // namespace

TEST(Dungeon, TheScreenIsSplitWhileTwoPlayersAreFarApart) {
    const std::string parting = "70 1:right down\n340 1:right up\n";
    EXPECT_FALSE(is_split(dungeon_for_two(parting, 130)));
    EXPECT_TRUE(is_split(dungeon_for_two(parting, 400)));
    EXPECT_FALSE(is_split(dungeon_for_two(parting + "340 1:left down\n", 620)));
}

TEST(Dungeon, OneWhoLeavesARoomTakesTheOtherAlong) {
    const std::string input = "70 1:right down\n280 up down\n340 1:right up\n420 up up\n";
    EXPECT_TRUE(is_split(dungeon_for_two(input, 380)));
    EXPECT_FALSE(is_split(dungeon_for_two(input, 460)));
}

} // namespace troupe::test
