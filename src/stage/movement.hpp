#pragma once

#include "stage/state.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

// The default movement: from movement bits to thrust.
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

inline double next_thrust(double thrust, double way, double top, double acceleration,
                          double deceleration, double dt) {
    const double rate = way != 0 ? acceleration * std::abs(way) : deceleration;
    if (rate == 0) return way * top;
    return std::max(-top,
                    std::min(top, std::clamp(way * top, thrust - rate * dt, thrust + rate * dt)));
}

inline void apply_thrust(Body body, States now, const Tuning& tuning, double dt) {
    const auto& [speed, acceleration, deceleration, z_gravity] = tuning;
    if (speed.x <= 0 && speed.y <= 0) return;
    const Vec2 way = heading(now, tuning);
    Vec2 thrust = body.thrust();
    if (speed.x > 0)
        thrust.x = next_thrust(thrust.x, way.x, speed.x, std::abs(acceleration.x),
                               std::abs(deceleration.x), dt);
    if (speed.y > 0)
        thrust.y = next_thrust(thrust.y, way.y, speed.y, std::abs(acceleration.y),
                               std::abs(deceleration.y), dt);
    if (speed.x > 0 && speed.y > 0 && thrust.x * thrust.y != 0) {
        // One axis can still be slowing while the other speeds up.
        const Vec2 share{thrust.x / speed.x, thrust.y / speed.y};
        if (dot(share, share) > 1 + 1e-9) thrust = thrust / length(share);
    }
    body.set_thrust(thrust);
}

/// The same for z, whose thrust the stage keeps.
void apply_z_thrust(StageState& s, Slot slot, double dt);
/// Moves an actor along z, and lands it.
void step_height(StageState& s, Slot slot, double dt);

} // namespace troupe::detail
