#include "gfx/shadows.hpp"

#include <algorithm>
#include <cstring>

namespace troupe::detail {
namespace {

/// Positive if `b` is clockwise from `a`.
double turning(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// What lies inside a box and to the right of some lines. A pixel whose centre is on a line is
/// inside, so no light slips between shapes that touch.
class ConvexRegion {
public:
    ConvexRegion(Vec2 low, Vec2 high) : low_(low), high_(high) {}

    /// Keeps what is on the right hand, going that way from that point.
    void cut(Vec2 from, Vec2 way) {
        if (way.y == 0) {
            if (way.x > 0) low_.y = std::max(low_.y, from.y);
            if (way.x < 0) high_.y = std::min(high_.y, from.y);
        } else if (way.x == 0) {
            if (way.y < 0) low_.x = std::max(low_.x, from.x);
            if (way.y > 0) high_.x = std::min(high_.x, from.x);
        } else {
            Side& side = way.y < 0 ? left_ : right_;
            side.lines[side.count++] = {from, way.x / way.y};
        }
    }

    /// `plane` holds the pixels of `area`.
    void fill(std::uint8_t* plane, std::ptrdiff_t stride, Area area, std::uint8_t value) const {
        const auto first = [](double edge, int origin, int size) {
            return size - static_cast<int>(
                              size - std::clamp(edge - origin - (0.5 + slack), 0.0, 1.0 * size));
        };
        const auto end = [](double edge, int origin, int size) {
            return static_cast<int>(std::clamp(edge - origin + (0.5 + slack), 0.0, 1.0 * size));
        };
        const int bottom = end(high_.y, area.y, area.height);
        for (int y = first(low_.y, area.y, area.height); y < bottom; ++y) {
            const double middle = area.y + y + 0.5;
            double left = low_.x;
            double right = high_.x;
            for (int i = 0; i < left_.count; ++i) left = std::max(left, left_.lines[i].at(middle));
            for (int i = 0; i < right_.count; ++i)
                right = std::min(right, right_.lines[i].at(middle));
            const int from = first(left, area.x, area.width);
            const int to = end(right, area.x, area.width);
            if (from < to) std::memset(plane + y * stride + from, value, to - from);
        }
    }

private:
    static constexpr double slack = 0x1p-12;

    struct Line {
        Vec2 point;
        double slope = 0;

        double at(double y) const { return point.x + (y - point.y) * slope; }
    };
    struct Side {
        std::array<Line, 6> lines{};
        int count = 0;
    };

    Vec2 low_;
    Vec2 high_;
    Side left_;
    Side right_;
};

std::pair<Vec2, Vec2> extent_of(const Caster& caster) {
    Vec2 low = caster[0];
    Vec2 high = low;
    for (const Vec2 corner : caster) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
    return {low, high};
}

Vec2 side_of(const Caster& caster, std::size_t i) { return caster[(i + 1) % 4] - caster[i]; }

bool faces(const Caster& caster, std::size_t side, Vec2 point) {
    return turning(side_of(caster, side), point - caster[side]) < 0;
}

bool encloses(const Caster& caster, Vec2 point) {
    for (std::size_t i = 0; i < 4; ++i) {
        if (faces(caster, i, point)) return false;
    }
    const auto [low, high] = extent_of(caster); // for one that is only a line
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
}

// Downward first, since that is the face of a wall that a player sees.
Vec2 out_of_walls(Vec2 lamp, std::span<const Caster> casters, int reach) {
    const auto is_open = [&](Vec2 point) {
        return std::ranges::none_of(casters, [&](const Caster& c) { return encloses(c, point); });
    };
    if (is_open(lamp)) return lamp;
    for (int step = 1; step <= reach; ++step) {
        for (const Vec2 way : {Vec2{0, 1}, {1, 0}, {-1, 0}, {0, -1}}) {
            if (is_open(lamp + way * step)) return lamp + way * step;
        }
    }
    return lamp;
}

/// The shape and all behind it.
ConvexRegion shadow_of(const Caster& caster, Vec2 lamp) {
    constexpr double far = 1e12;
    const auto [low, high] = extent_of(caster);
    ConvexRegion shadow({low.x < lamp.x ? -far : low.x, low.y < lamp.y ? -far : low.y},
                        {high.x > lamp.x ? far : high.x, high.y > lamp.y ? far : high.y});
    Vec2 first = caster[0] - lamp;
    Vec2 last = first;
    for (std::size_t i = 0; i < 4; ++i) {
        if (faces(caster, i, lamp)) shadow.cut(caster[i], side_of(caster, i));
        const Vec2 ray = caster[i] - lamp;
        if (turning(first, ray) < 0) first = ray;
        if (turning(last, ray) > 0) last = ray;
    }
    shadow.cut(lamp, first);
    shadow.cut(lamp, -last);
    return shadow;
}

/// The shape, drawn out upward.
ConvexRegion wall_of(const Caster& caster, int height) {
    const Vec2 up{0, -1.0 * height};
    const auto [low, high] = extent_of(caster);
    ConvexRegion wall(low + up, high);
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = side_of(caster, i);
        wall.cut(side.x > 0 ? caster[i] + up : caster[i], side);
    }
    return wall;
}

} // namespace

ShadowMask Shadows::cast(Area area, Vec2 lamp, std::span<const Caster> casters, Walls walls) {
    const int stride = (area.width / ShadowMask::line + 1) * ShadowMask::line;
    const std::ptrdiff_t size = std::ptrdiff_t{stride} * (area.height + 2);
    std::uint8_t* planes = planes_.take(2 * size);
    const ShadowMask mask{planes + stride, planes + size + stride, stride, area.height};
    std::memset(planes, 0, size);
    std::memset(planes + size, ShadowMask::open, size);
    for (std::ptrdiff_t y = 0; y < area.height; ++y)
        std::memset(mask.light + y * stride, 255, area.width);

    constexpr int least_reach = 16;
    lamp = out_of_walls(lamp, casters, std::max(walls.depth, least_reach));
    const auto loss = static_cast<std::uint8_t>(254 / (walls.depth + 1) + 1);
    for (const Caster& caster : casters) {
        if (!encloses(caster, lamp)) shadow_of(caster, lamp).fill(mask.light, stride, area, 0);
        if (walls.depth > 0) wall_of(caster, walls.height).fill(mask.loss, stride, area, loss);
    }
    soak_walls(mask, work_.take(size));
    return mask;
}

} // namespace troupe::detail
