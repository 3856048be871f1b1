#pragma once

#include "stage/state.hpp"

#include <numbers>

// Which way an actor is asked to go, and whether that or a thrust of the game's has the say.
namespace troupe::detail {

/// -1, 0 or 1. Opposite bits cancel.
inline double pull(States now, States negative, States positive) {
    return static_cast<int>(now.any(positive)) - static_cast<int>(now.any(negative));
}

/// The share of each axis's top speed that the bits ask for. A diagonal is no faster.
inline Vec2 heading(States now, const Tuning& tuning) {
    const Vec2 way{tuning.speed.x > 0 ? pull(now, state::moving_left, state::moving_right) : 0,
                   tuning.speed.y > 0 ? pull(now, state::moving_up, state::moving_down) : 0};
    return way.x * way.y != 0 ? way * (std::numbers::sqrt2 / 2) : way;
}

/// The same for an actor that may have been steered more finely than its bits can say.
Vec2 way_of(const StageState& s, Slot slot);

/// Whether a thrust that the game set stands in for steering.
inline bool holds_thrust(const StageState& s, Slot slot) {
    return s.actors[slot].has(steered) && s.steering[slot].hold != Hold::none;
}

/// Gives steering the say again.
void release_thrust(StageState& s, Slot slot);
/// The game has changed the movement bits, which now say all.
void steer_by_bits(StageState& s, Slot slot);

/// Steers as a control does in each tick: a thrust of the game's first has one step.
void steer_by_control(Actor actor, Vec2 direction);
/// Tells a controlled actor that the step has been taken.
void use_held_thrust(StageState& s, Slot slot);

} // namespace troupe::detail
