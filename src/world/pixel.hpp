#pragma once

#include "world/box.hpp"

// The pixel that a body draws at, kept as its lag: how far it is from the nearest pixel.
namespace troupe::detail {

using Lag = std::array<std::int8_t, 2>;

inline int nearest_pixel(Distance at) { return static_cast<int>((at + pixel / 2) >> unit_bits); }

inline bool is_slow_diagonal(Spot from, Spot to) {
    const auto slow = [&](int axis) {
        return from[axis] != to[axis] && std::abs(Distance{to[axis]} - from[axis]) < pixel;
    };
    return slow(0) && slow(1);
}

/// Rounding each axis alone makes a slow diagonal zigzag. So the slower axis takes its pixel from
/// where the line of the move crosses the faster one's pixel, and changes only together with it.
inline Lag staircase_lag(Spot from, Spot to, Lag lag) {
    const Spot move{to[0] - from[0], to[1] - from[1]};
    const int fast = std::abs(move[1]) > std::abs(move[0]) ? 1 : 0;
    const int slow = 1 - fast;
    const Spot old{nearest_pixel(from[0]) + lag[0], nearest_pixel(from[1]) + lag[1]};
    // Never back against the move, and never a whole pixel away, so a flush body looks flush.
    const auto settle = [&](int axis, int wanted) {
        const int onward =
            move[axis] > 0 ? std::max(wanted, old[axis]) : std::min(wanted, old[axis]);
        return std::clamp(onward, to[axis] >> unit_bits, (to[axis] + pixel - 1) >> unit_bits);
    };
    Spot drawn{};
    drawn[fast] = settle(fast, nearest_pixel(to[fast]));
    const int crossing = to[slow] + (drawn[fast] * pixel - to[fast]) * move[slow] / move[fast];
    drawn[slow] = settle(slow, drawn[fast] == old[fast] ? old[slow] : nearest_pixel(crossing));
    return {static_cast<std::int8_t>(drawn[0] - nearest_pixel(to[0])),
            static_cast<std::int8_t>(drawn[1] - nearest_pixel(to[1]))};
}

inline Lag lag_after(Spot from, Spot to, Lag lag) {
    if (is_slow_diagonal(from, to)) return staircase_lag(from, to, lag);
    return from[0] == to[0] && from[1] == to[1] ? lag : Lag{};
}

} // namespace troupe::detail
