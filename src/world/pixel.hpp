#pragma once

#include "world/box.hpp"

// The pixel that a body draws at, kept as its lag: how far it is from the nearest pixel.
namespace troupe::detail {

using Lag = std::array<std::int8_t, 2>;

inline int nearest_pixel(Unit at) { return (at + pixel / 2) >> unit_bits; }

/// Less than a pixel on both axes.
inline bool is_slow(Lanes move) {
    constexpr Lanes limits{-pixel + 1, -pixel + 1, pixel - 1, pixel - 1};
    return !any(outside(move, limits));
}

/// Rounding each axis alone makes a slow diagonal zigzag. So the slower axis steps only together
/// with the faster, and does so if the line of the move crosses the faster one's new pixel nearer
/// to the next pixel than to the present one. Neither ever steps back, or falls a whole pixel
/// behind, so a flush body looks flush.
[[gnu::always_inline]] inline Lag staircase_lag(Lanes from, Lanes to, Lag lag) {
    const auto other = [](Lanes axes) { return __builtin_shufflevector(axes, axes, 1, 0, 3, 2); };
    const auto nearest = [](Lanes at) { return (at + pixel / 2) >> unit_bits; };
    const Lanes backward = (to - from) >> 31;
    const auto along = [&](Lanes value) { return (value ^ backward) - backward; };

    const Lanes old_pixel = nearest(from) + Lanes{lag[0], lag[1], lag[0], lag[1]};
    const Lanes speed = along(to - from);
    const Lanes ahead = along(to - old_pixel * pixel);
    const Lanes crossing = (ahead - pixel / 2) * other(speed) + (pixel - other(ahead)) * speed;
    const Lanes halfway = ahead > pixel / 2 - 1;
    const Lanes leads = speed + Lanes{1, 0, 1, 0} > other(speed); // x wins a tie
    const Lanes follows = other(halfway) & (crossing > -1) & (ahead > 0);
    const Lanes steps = choose(leads, halfway, follows) | (ahead > pixel - 1);
    const Lanes after = old_pixel + along(steps & 1) - nearest(to);
    return {static_cast<std::int8_t>(after[0]), static_cast<std::int8_t>(after[1])};
}

/// Each position is in both halves.
[[gnu::always_inline]] inline Lag lag_after(Lanes from, Lanes to, Lag lag) {
    if (!is_slow(to - from)) return {};
    const unsigned still = lane_bits(to == from);
    if (still == 0) return staircase_lag(from, to, lag);
    return still == 15 ? lag : Lag{};
}

} // namespace troupe::detail
