#include <troupe/core/trig.hpp>

#include <cmath>

namespace troupe {
namespace {

// The Taylor series of cosine and of sine / x, side by side, for |x| <= pi / 4.
Vec2 series(double x) {
    using Both [[gnu::vector_size(16)]] = double;
    Both sum{1, 1};
    for (int n = 17; n >= 1; n -= 2)
        sum = 1 - sum * x * x / Both{n * (n + 1.0), (n + 1.0) * (n + 2)};
    return {sum[0], x * sum[1]};
}

// For 0 <= ratio <= 1. Two halvings of the angle bring it to where the series is short.
double arc_tangent(double ratio) {
    for (int i = 0; i < 2; ++i) ratio /= 1 + std::sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) sum = 1.0 / n - sum * ratio * ratio;
    return 4 * ratio * sum;
}

} // namespace

Vec2 direction(double angle) {
    // pi / 2 in two parts. The first has 33 bits, so its product with the count is exact.
    constexpr double quarter_high = 0x1.921fb544p0;
    constexpr double quarter_low = 0x1.0b4611a626331p-34;
    const double quarters = std::floor(angle * (2 / pi) + 0.5);
    const double rest = (angle - quarters * quarter_high) - quarters * quarter_low;
    const Vec2 v = series(rest);
    const double quadrant = quarters - 4 * std::floor(quarters / 4);
    if (quadrant == 1) return {-v.y, v.x};
    if (quadrant == 2) return -v;
    if (quadrant == 3) return {v.y, -v.x};
    return v;
}

double sine(double angle) { return direction(angle).y; }
double cosine(double angle) { return direction(angle).x; }

double angle_of(Vec2 v) {
    const double x = std::abs(v.x);
    const double y = std::abs(v.y);
    if (x == 0 && y == 0) return 0;
    double angle = y > x ? pi / 2 - arc_tangent(x / y) : arc_tangent(y / x);
    if (v.x < 0) angle = pi - angle;
    return v.y < 0 ? -angle : angle;
}

Vec2 rotated(Vec2 v, double angle) {
    const Vec2 turn = direction(angle);
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

} // namespace troupe
