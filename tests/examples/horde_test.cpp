#include "support/places.hpp"

#include "horde/horde.hpp"

#include <troupe/testing.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace troupe::test {
namespace {

TestStart horde_start(std::uint64_t seed = 0) {
    return {.settings = {.size = horde::screen, .assets = project_file("examples/horde/assets")},
            .seed = seed};
}

/// Turns round after each `stride` of ticks, or stands if that is 0. Takes the gift in that row.
bool lasts_the_night(std::uint64_t seed, const horde::Powers& powers, int stride, int row) {
    TestRun<ScenesFrom<horde::Arena>> game(horde_start(seed));
    game->find<horde::Arena>()->powers = powers;
    while (game->find<horde::Ending>() == nullptr) {
        if (const auto* offer = game->find<horde::LevelUp>()) {
            game.release("left");
            game.release("right");
            game.step(2);
            game.press(offer->menu.selected() == row ? "jump" : "down");
        } else if (stride > 0) {
            const bool back = game->find<horde::Arena>()->stage.ticks() / stride % 2 == 1;
            game.release(back ? "right" : "left");
            game.hold(back ? "left" : "right");
        }
        game.step(1);
    }
    return game->find<horde::Ending>()->won;
}

std::set<std::string> gifts_offered_to(const horde::Powers& powers) {
    std::set<std::string> names;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        TestRun<ScenesFrom<horde::LevelUp>> game(horde_start(seed), powers);
        for (int row = 0; row < 3; ++row) {
            game.step(2);
            names.emplace(game->find<horde::LevelUp>()->menu.widgets().focused_label());
            game.press("down");
        }
    }
    return names;
}

} // namespace

TEST(Horde, StandingOrPacingLosesWhateverTheGifts) {
    // More than a night's worth of every gift, from the start.
    const horde::Powers all{.health = 90,
                            .full_health = 90,
                            .shots = 21,
                            .pierce = 20,
                            .damage = 20,
                            .reload_ticks = 6,
                            .nova = 10,
                            .magnet = 500};
    for (const int stride : {0, 10, 45, 120}) {
        for (int seed = 0; seed < 3; ++seed) {
            EXPECT_FALSE(lasts_the_night(seed, {}, stride, seed)) << stride << ", " << seed;
            EXPECT_FALSE(lasts_the_night(seed, all, stride, seed)) << stride << ", " << seed;
        }
    }
}

TEST(Horde, OnlyGiftsThatMakeSenseAreOffered) {
    const std::set<std::string> first = gifts_offered_to({});
    const std::set<std::string> later = gifts_offered_to({.reload_ticks = 6, .nova = 1});
    EXPECT_TRUE(first.contains("Fire eater: a ring of flame"));
    EXPECT_FALSE(first.contains("Fire eater: a wider ring of flame"));
    EXPECT_TRUE(first.contains("Quick hands: shoot faster"));
    EXPECT_FALSE(later.contains("Fire eater: a ring of flame"));
    EXPECT_TRUE(later.contains("Fire eater: a wider ring of flame"));
    EXPECT_FALSE(later.contains("Quick hands: shoot faster"));
}

TEST(Horde, TheTitleIsHiddenWhileOptionsAreOpen) {
    TestRun<ScenesFrom<horde::Title>> game(horde_start());
    const auto title_pixels = [&] {
        game.step(3);
        Image beside(
            Size{24, 11}); // the start of the line under the headline, to the left of Options
        Canvas(beside).draw(game.frame(), Point{-120, -108});
        return std::ranges::count(beside.pixels(), to_pixel(horde::cream));
    };
    EXPECT_GT(title_pixels(), 30);
    game.tap(
        game->find<horde::Title>()->menu.widgets().area_of("Options").value_or(Area{}).corner());
    EXPECT_LT(title_pixels(), 10); // a bat's fangs have that colour too
    game.press("back");
    EXPECT_GT(title_pixels(), 30);
}

TEST(Horde, TheStressTestHasNoGloom) {
    TestRun<ScenesFrom<horde::Siege>> game(horde_start(), 10);
    game.step(5);
    EXPECT_FALSE(game->find<horde::Siege>()->arena.gloom.has_value());
}

} // namespace troupe::test
