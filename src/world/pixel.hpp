#pragma once

#include "world/box.hpp"

// The pixel that a body draws at, kept as its lag: how far it is from the nearest pixel.
namespace troupe::detail {

using Lag = std::array<std::int8_t, 2>;

inline int nearest_pixel(Unit at) { return (at + pixel / 2) >> unit_bits; }

/// Less than a pixel on both axes.
inline bool is_slow(Spot move) {
    const auto span = [](Unit part) { return static_cast<unsigned>(part) + (pixel - 1); };
    return std::max(span(move[0]), span(move[1])) < 2 * pixel - 1;
}

/// Rounding each axis alone makes a slow diagonal zigzag. So the slower axis steps only together
/// with the faster, and does so if the line of the move crosses the faster one's new pixel nearer
/// to the next pixel than to the present one. Neither ever steps back, or falls a whole pixel
/// behind, so a flush body looks flush.
inline Lag staircase_lag(Spot from, Spot to, Lag lag) {
    Spot sign{};
    Spot speed{};
    Spot ahead{}; // of the old pixel, along the move
    for (const int axis : {0, 1}) {
        sign[axis] = (to[axis] - from[axis]) >> 31 | 1;
        speed[axis] = (to[axis] - from[axis]) * sign[axis];
        ahead[axis] = (to[axis] - (nearest_pixel(from[axis]) + lag[axis]) * pixel) * sign[axis];
    }
    // In whole numbers rather than with && and ||, which would branch.
    const auto at_least = [](int value, int least) { return ~(value - least) >> 31 & 1; };
    const int x_leads = at_least(speed[0], speed[1]);
    const auto steps = [&](int own, int other, int leads) {
        const int crossing =
            (ahead[own] - pixel / 2) * speed[other] + (pixel - ahead[other]) * speed[own];
        const int follows =
            at_least(ahead[other], pixel / 2) & at_least(crossing, 0) & at_least(ahead[own], 1);
        const int step = (leads & at_least(ahead[own], pixel / 2)) | (~leads & follows) |
                         at_least(ahead[own], pixel);
        return static_cast<std::int8_t>(nearest_pixel(from[own]) + lag[own] + step * sign[own] -
                                        nearest_pixel(to[own]));
    };
    return {steps(0, 1, x_leads), steps(1, 0, 1 - x_leads)};
}

inline Lag lag_after(Spot from, Spot to, Lag lag) {
    const Spot move{to[0] - from[0], to[1] - from[1]};
    if (!is_slow(move)) return {};
    if (move[0] * move[1] != 0) return staircase_lag(from, to, lag);
    return (move[0] | move[1]) == 0 ? lag : Lag{};
}

} // namespace troupe::detail
