#pragma once

#include "support/art.hpp"
#include "support/expect.hpp"

#include <troupe/input/collector.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::test {

/// Ten frames of 4x4 px, each 50 ms (three ticks) long. Frame n is white with a red pixel at
/// (n % 4, n / 4). It has "idle" (0), "run" (1 to 6), "swing" (7 to 9), and a box "hit" in frame 8.
std::shared_ptr<const Sprite> test_sprite();

/// A game that is only a stage, with a log for its hooks to write in.
struct Play {
    Stage stage;
    std::string log;

    void tick(Context& ctx) { stage.tick(ctx); }
};

inline std::string& log_of(Context& ctx) { return ctx.game<Play>().log; }

struct Cast : testing::Test {
    Context ctx{{.size = {32, 16}}};
    InputCollector devices{ControlMap()};
    Play play;
    Stage& stage = play.stage;

    void tick(int count = 1);
    void hold(std::string_view action, bool down = true, int player = 0);
    /// An 8x8 box with no character.
    Actor box(Vec2 at, std::string_view tag = "");
    Actor block(Rect area, bool one_way = false);
    Actor add(Character character, Vec2 at = {});
    /// Runs, swings and idles with the test sprite, at up to 60 px/s.
    static Character runner();
    Image drawn(double slice = 1, const DrawFilter& filter = {}) const;
};

} // namespace troupe::test
