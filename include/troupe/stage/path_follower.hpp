#pragma once

#include <troupe/stage/controller.hpp>

namespace troupe {

/// A controller that sends a prop along straight lines, pushing and carrying as it goes. A lift
/// whose path is drawn in the editor gets one from `Stage::spawn_objects`.
struct PathFollower {
    enum class Mode : std::uint8_t { back_and_forth, loop, once };

    /// For the actor's position. It needs at least one.
    std::vector<Vec2> points{};
    /// In px/s. At 0 it stays where it is.
    double speed = 40;
    /// It rests for this long at each end, or at each point of a loop.
    int wait_ticks = 0;
    Mode mode = Mode::back_and_forth;

    /// The point that it is heading for, and whether it is on its way back.
    int next = 0;
    bool returning = false;
    int ticks_to_wait = 0;
    bool arrived = false;

    void before_step(Actor actor, const Intent& intent, Context& ctx);
    Moments moments() const { return arrived ? moment::arrive : Moments{}; }
    void check() const;

    TROUPE_FIELDS(points, speed, wait_ticks, mode, next, returning, ticks_to_wait, arrived)
};

} // namespace troupe
