#pragma once

#include <troupe/core/geometry.hpp>

namespace troupe {

/// A position is held within this many pixels of the origin, on each axis.
inline constexpr double max_position = 250'000;
/// No edge of a box or of a grid lies farther out than this.
inline constexpr double max_edge = 520'000;
/// The largest velocity or thrust on an axis, in px/s.
inline constexpr double max_speed = 1e8;

namespace detail {

[[noreturn]] void refuse_speed(const char* call);

inline Vec2 checked_speed(Vec2 v, const char* call) {
    // Squares, so that one comparison an axis also catches NaN.
    constexpr double most = max_speed * max_speed;
    if (!(v.x * v.x <= most && v.y * v.y <= most)) refuse_speed(call);
    return v;
}

} // namespace detail
} // namespace troupe
