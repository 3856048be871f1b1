#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>

namespace troupe {

/// A place, size or speed in pixels. y grows downward.
struct Vec2 {
    double x = 0;
    double y = 0;

    constexpr bool operator==(const Vec2&) const = default;
    constexpr Vec2 operator-() const { return {-x, -y}; }
    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
    constexpr Vec2 operator/(double divisor) const { return {x / divisor, y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }

    TROUPE_FIELDS(x, y)
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
// IEEE 754 fixes the result of sqrt, but not of hypot. The built-in spares every file <cmath>.
inline double length(Vec2 v) { return __builtin_sqrt(dot(v, v)); }
/// Scaled to length 1. Zero stays zero.
inline Vec2 normalized(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{};
}

/// A whole pixel or a cell of a grid.
struct Point {
    int x = 0;
    int y = 0;

    constexpr bool operator==(const Point&) const = default;
    constexpr Point operator-() const { return {-x, -y}; }
    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }

    TROUPE_FIELDS(x, y)
};

constexpr Vec2 to_vec(Point p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }
/// The nearest whole number, halves up, so that the result does not depend on the side of zero.
/// Saturates at a billion, which leaves room to add two results; NaN gives 0.
[[gnu::always_inline]] inline int rounded(double value) {
    if (!(__builtin_fabs(value) <= 1e9)) [[unlikely]]
        return value > 0 ? 1'000'000'000 : value < 0 ? -1'000'000'000 : 0;
    const double raised = value + 0.5;
    const auto whole = static_cast<int>(raised);
    return whole - static_cast<int>(whole > raised);
}
[[gnu::always_inline]] inline Point rounded(Vec2 v) { return {rounded(v.x), rounded(v.y)}; }

/// In whole pixels or cells.
struct Size {
    int width = 0;
    int height = 0;

    constexpr bool operator==(const Size&) const = default;
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::int64_t area() const { return std::int64_t{width} * height; }

    TROUPE_FIELDS(width, height)
};

constexpr Vec2 to_vec(Size s) { return to_vec(Point{s.width, s.height}); }

/// Holds its top and left edges but not its bottom and right ones.
struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    constexpr bool operator==(const Rect&) const = default;
    /// The top left one.
    constexpr Vec2 corner() const { return {x, y}; }
    constexpr Vec2 size() const { return {width, height}; }
    constexpr Vec2 center() const { return {x + width / 2, y + height / 2}; }
    constexpr double right() const { return x + width; }
    constexpr double bottom() const { return y + height; }
    constexpr bool empty() const { return !(width > 0 && height > 0); }
    constexpr Rect moved(Vec2 by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr bool contains(Vec2 p) const {
        return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
    }
    /// True only if the two share area: touching edges do not overlap.
    constexpr bool overlaps(const Rect& other) const {
        return !empty() && !other.empty() && x < other.right() && other.x < right() &&
               y < other.bottom() && other.y < bottom();
    }

    TROUPE_FIELDS(x, y, width, height)
};

/// A block of whole pixels or cells.
struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Area of(Point corner, Size size) {
        return {corner.x, corner.y, size.width, size.height};
    }
    constexpr bool operator==(const Area&) const = default;
    constexpr Point corner() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr Area moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr bool contains(Point p) const {
        return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
    }

    TROUPE_FIELDS(x, y, width, height)
};

constexpr Rect to_rect(Area a) {
    const Vec2 corner = to_vec(a.corner());
    const Vec2 size = to_vec(a.size());
    return {corner.x, corner.y, size.x, size.y};
}

/// What two areas share; empty if nothing.
constexpr Area intersect(Area a, Area b) {
    const auto end = [](std::int64_t from, int size) { return from + size; };
    const auto least = [](std::int64_t p, std::int64_t q) { return p < q ? p : q; };
    const int x = a.x > b.x ? a.x : b.x;
    const int y = a.y > b.y ? a.y : b.y;
    const std::int64_t width = least(end(a.x, a.width), end(b.x, b.width)) - x;
    const std::int64_t height = least(end(a.y, a.height), end(b.y, b.height)) - y;
    if (width <= 0 || height <= 0) return {};
    return {x, y, static_cast<int>(width), static_cast<int>(height)};
}

/// The smallest area that holds both. An empty one counts for nothing.
constexpr Area unite(Area a, Area b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const int x = a.x < b.x ? a.x : b.x;
    const int y = a.y < b.y ? a.y : b.y;
    return {x, y, (a.right() > b.right() ? a.right() : b.right()) - x,
            (a.bottom() > b.bottom() ? a.bottom() : b.bottom()) - y};
}

/// Division that rounds down on both sides of zero. `divisor` is positive.
template <class Int>
constexpr Int floor_div(Int value, Int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// The remainder that goes with `floor_div`: never negative.
template <class Int>
constexpr Int floor_mod(Int value, Int divisor) {
    return value % divisor + (value % divisor < 0 ? divisor : 0);
}

} // namespace troupe
