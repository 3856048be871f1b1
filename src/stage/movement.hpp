#pragma once

#include "stage/state.hpp"

#include <algorithm>
#include <cmath>

// The default movement: from steering to thrust.
namespace troupe::detail {

inline double next_thrust(double thrust, double way, double top, double acceleration,
                          double deceleration, double dt) {
    const double rate = way != 0 ? acceleration * std::abs(way) : deceleration;
    if (rate == 0) return way * top;
    return std::max(-top,
                    std::min(top, std::clamp(way * top, thrust - rate * dt, thrust + rate * dt)));
}

/// Moves the thrust on each axis that has a speed by `next`, which is like `next_thrust`.
template <class Next>
[[gnu::always_inline]] inline void accelerate(Body body, ActorRecord& record, const Tuning& tuning,
                                              Vec2 way, Next next, double dt) {
    if (!record.has(steering_thrust) && way == Vec2{}) return;
    const auto& [speed, acceleration, deceleration, z_gravity] = tuning;
    Vec2 thrust = body.thrust();
    if (speed.x > 0)
        thrust.x =
            next(thrust.x, way.x, speed.x, std::abs(acceleration.x), std::abs(deceleration.x), dt);
    if (speed.y > 0)
        thrust.y =
            next(thrust.y, way.y, speed.y, std::abs(acceleration.y), std::abs(deceleration.y), dt);
    if (speed.x > 0 && speed.y > 0 && thrust.x * thrust.y != 0) {
        // One axis can still be slowing while the other speeds up.
        const Vec2 share{thrust.x / speed.x, thrust.y / speed.y};
        if (dot(share, share) > 1 + 1e-9) thrust = thrust / length(share);
    }
    body.set_thrust(thrust);
    const bool moves = (speed.x > 0 && thrust.x != 0) || (speed.y > 0 && thrust.y != 0);
    if (moves != record.has(steering_thrust)) record.set(steering_thrust, moves);
}

/// For an actor whose movement bits do not say all.
void apply_fine_steering(StageState& s, Body body, double dt);

[[gnu::always_inline]] inline void apply_thrust(StageState& s, Body body, ActorRecord& record,
                                                const Tuning& tuning, double dt) {
    if (tuning.speed.x <= 0 && tuning.speed.y <= 0) return;
    if (Steering::holds_thrust(record)) return;
    if (record.has(fine_steering | projected)) [[unlikely]]
        return apply_fine_steering(s, body, dt);
    const auto next = [](auto... figures) { return next_thrust(figures...); };
    accelerate(body, record, tuning, heading(record.state, tuning), next, dt);
}

/// The same for z, whose thrust the stage keeps.
void apply_z_thrust(StageState& s, Slot slot, double dt);
/// Moves an actor along z, and lands it.
void step_height(StageState& s, Slot slot, double dt);

} // namespace troupe::detail
