#pragma once

#include <troupe/core/geometry.hpp>

#include <array>
#include <cstdint>

namespace troupe::detail {

/// 1/4096 of a pixel. Every edge in the world is a whole number of these.
using Unit = std::int32_t;
/// For distances: the gap between two edges can overflow a Unit.
using Distance = std::int64_t;
/// Indexed by axis: 0 is x, 1 is y.
using Spot = std::array<Unit, 2>;

inline constexpr int unit_bits = 12;
inline constexpr Unit pixel = 1 << unit_bits;

constexpr double to_pixels(Distance units) { return static_cast<double>(units) / pixel; }
constexpr Vec2 to_pixels(Spot spot) { return {to_pixels(spot[0]), to_pixels(spot[1])}; }

struct Box {
    Spot low{};
    Spot high{};

    constexpr bool operator==(const Box&) const = default;
    constexpr Distance size(int axis) const { return Distance{high[axis]} - low[axis]; }
    constexpr Rect rect() const {
        return {to_pixels(low[0]), to_pixels(low[1]), to_pixels(size(0)), to_pixels(size(1))};
    }
};

} // namespace troupe::detail
