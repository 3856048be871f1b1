#pragma once

#include <troupe/world/contact.hpp>
#include <troupe/world/detail/units.hpp>
#include <troupe/world/limits.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

// Exact arithmetic on boxes.
namespace troupe::detail {

using Shift = std::array<Distance, 2>;

inline constexpr Distance position_limit = static_cast<Distance>(max_position) * pixel;
inline constexpr Distance edge_limit = static_cast<Distance>(max_edge) * pixel;
inline constexpr Unit lowest_unit = std::numeric_limits<Unit>::min();
inline constexpr Unit highest_unit = std::numeric_limits<Unit>::max();
/// Overlaps nothing, and adds nothing to a union.
inline constexpr Box nowhere{{highest_unit, highest_unit}, {lowest_unit, lowest_unit}};
inline constexpr Box everywhere{{lowest_unit, lowest_unit}, {highest_unit, highest_unit}};

/// Halves away from zero, as `std::llround` but with no call. Adding a full half would round the
/// double just below 0.5 up.
inline Distance round_away(double units) {
    return static_cast<Distance>(units + std::copysign(0.49999999999999994, units));
}

inline Distance to_units(double pixels) { return round_away(pixels * pixel); }

inline Unit saturated(Distance units) {
    return static_cast<Unit>(std::clamp<Distance>(units, lowest_unit, highest_unit));
}

/// One of the four ways to move.
struct Way {
    int axis = 0;
    int sign = 1;

    bool operator==(const Way&) const = default;
    static Way toward(Side side) {
        const int index = static_cast<int>(side);
        return {index / 2, index % 2 == 0 ? -1 : 1};
    }
    Way back() const { return {axis, -sign}; }
    /// The bit, in `StepResult::sides`, of the side that faces this way.
    std::uint8_t side() const { return static_cast<std::uint8_t>(1 << (axis * 2 + (sign > 0))); }
    Vec2 vector() const { return axis == 0 ? Vec2{1.0 * sign, 0} : Vec2{0, 1.0 * sign}; }

    /// The leading and trailing edges, measured along this way.
    Distance front(const Box& box) const {
        return sign > 0 ? Distance{box.high[axis]} : -Distance{box.low[axis]};
    }
    Distance rear(const Box& box) const {
        return sign > 0 ? Distance{box.low[axis]} : -Distance{box.high[axis]};
    }
    /// How far `box` can go before it reaches `other`. Negative if that is not ahead.
    Distance gap(const Box& box, const Box& other) const { return rear(other) - front(box); }
};

inline constexpr Way up{1, -1};
inline constexpr Way down{1, 1};

inline bool overlap_on(int axis, const Box& a, const Box& b) {
    return a.low[axis] < b.high[axis] && b.low[axis] < a.high[axis];
}

inline bool overlap(const Box& a, const Box& b) {
    // The sign bits of four differences: with no branch, there is none to mispredict.
    return ((Distance{a.low[0]} - b.high[0]) & (Distance{b.low[0]} - a.high[0]) &
            (Distance{a.low[1]} - b.high[1]) & (Distance{b.low[1]} - a.high[1])) < 0;
}

inline bool has_area(const Box& box) {
    return box.low[0] < box.high[0] && box.low[1] < box.high[1];
}

inline bool contains(const Box& outer, const Box& inner) {
    return outer.low[0] <= inner.low[0] && outer.low[1] <= inner.low[1] &&
           outer.high[0] >= inner.high[0] && outer.high[1] >= inner.high[1];
}

inline Box unite(const Box& a, const Box& b) {
    return {{std::min(a.low[0], b.low[0]), std::min(a.low[1], b.low[1])},
            {std::max(a.high[0], b.high[0]), std::max(a.high[1], b.high[1])}};
}

/// Turned inside out if the two do not overlap.
inline Box intersect(const Box& a, const Box& b) {
    return {{std::max(a.low[0], b.low[0]), std::max(a.low[1], b.low[1])},
            {std::min(a.high[0], b.high[0]), std::min(a.high[1], b.high[1])}};
}

inline Box shifted(const Box& box, Shift by) {
    return {{saturated(box.low[0] + by[0]), saturated(box.low[1] + by[1])},
            {saturated(box.high[0] + by[0]), saturated(box.high[1] + by[1])}};
}

inline Box shifted(Box box, Way way, Distance distance) {
    box.low[way.axis] = saturated(box.low[way.axis] + way.sign * distance);
    box.high[way.axis] = saturated(box.high[way.axis] + way.sign * distance);
    return box;
}

inline Box grown(const Box& box, Shift by) {
    return {{saturated(box.low[0] - by[0]), saturated(box.low[1] - by[1])},
            {saturated(box.high[0] + by[0]), saturated(box.high[1] + by[1])}};
}

/// The new ground that a box covers by moving that far.
inline Box strip_ahead(Box box, Way way, Distance distance) {
    Unit& front = way.sign > 0 ? box.high[way.axis] : box.low[way.axis];
    Unit& rear = way.sign > 0 ? box.low[way.axis] : box.high[way.axis];
    rear = front;
    front = saturated(front + way.sign * distance);
    return box;
}

} // namespace troupe::detail
