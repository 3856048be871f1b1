#include "gfx/shadows.hpp"

#include <algorithm>
#include <bit>

namespace troupe::detail {
namespace {

/// Positive if `b` is clockwise from `a`.
double turning(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

using Word = std::uint64_t;
static_assert(std::endian::native == std::endian::little, "the kernel reads a plane as bytes");

// From `first` up to but not including `end`, which is greater.
inline void set_bits(Word* plane, unsigned first, unsigned end) {
    Word* word = plane + first / 64;
    Word bits = ~Word{0} << first % 64;
    for (const Word* last = plane + (end - 1) / 64; word != last; bits = ~Word{0}) *word++ |= bits;
    *word |= bits & ~Word{0} >> (63 - (end - 1) % 64);
}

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
            (way.y < 0 ? left_ : right_).add({from.x, from.y, way.x / way.y});
        }
    }

    /// `plane` has a bit for each pixel of `area`.
    void fill(Word* plane, int stride, Area area) const {
        const int bottom = end(std::clamp(after(high_.y, area.y), 0.0, 1.0 * area.height));
        int top = first(std::clamp(before(low_.y, area.y), 0.0, 1.0 * area.height), area.height);
        const double width = area.width;
        // Each line crosses a band of rows in one loop, which the compiler makes vectors of.
        std::array<double, 64> lefts;  // NOLINT(*-member-init): as much is filled as is used
        std::array<double, 64> rights; // NOLINT(*-member-init)
        for (int rows = 0; top < bottom; top += rows) {
            rows = std::min<int>(lefts.size(), bottom - top);
            std::fill_n(lefts.begin(), rows, std::max(before(low_.x, area.x), 0.0));
            std::fill_n(rights.begin(), rows, std::min(after(high_.x, area.x), width));
            for (const Line line : left_.lines()) {
                for (int y = 0; y < rows; ++y)
                    lefts[y] = std::max(lefts[y], before(line.at(area.y + top + y), area.x));
            }
            for (const Line line : right_.lines()) {
                for (int y = 0; y < rows; ++y)
                    rights[y] = std::min(rights[y], after(line.at(area.y + top + y), area.x));
            }
            for (int y = 0; y < rows; ++y) {
                if (lefts[y] >= rights[y]) continue;
                const int from = first(lefts[y], area.width);
                const int to = end(rights[y]);
                if (from < to) set_bits(plane, (top + y) * stride + from, (top + y) * stride + to);
            }
        }
    }

private:
    static constexpr double slack = 0x1p-12;

    // An edge, counted from the origin so that `first` and `end` give the pixels inside it.
    static double before(double edge, int origin) { return edge - origin - (0.5 + slack); }
    static double after(double edge, int origin) { return edge - origin + (0.5 + slack); }
    static int first(double before, int size) { return size - static_cast<int>(size - before); }
    static int end(double after) { return static_cast<int>(after); }

    struct Line {
        double x;
        double y;
        double slope;

        /// In the middle of that row.
        double at(int row) const { return x + (row + 0.5 - y) * slope; }
    };
    class Side { // NOLINT(*-member-init): as much is filled as is used
    public:
        void add(Line line) { lines_[count_++] = line; }
        std::span<const Line> lines() const { return {lines_.data(), count_}; }

    private:
        std::array<Line, 6> lines_;
        std::size_t count_ = 0;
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
    const auto whole_lines = [](int bytes) {
        return (bytes / ShadowPlanes::line + 1) * ShadowPlanes::line;
    };
    const int row_bytes = area.width / 8 + 1;
    const int stride = 8 * row_bytes;
    const int bytes = whole_lines(row_bytes * area.height);
    const int margin = whole_lines(row_bytes) / 8; // these are in words
    const int apart = margin + bytes / 8;
    const int size = margin + (2 + ShadowPlanes::spare_count) * apart;
    Word* memory = planes_.take(size);
    std::fill_n(memory, size, 0);
    Word* dark = memory + margin;
    Word* solid = dark + apart;

    constexpr int least_reach = 16;
    lamp = out_of_walls(lamp, casters, std::max(walls.depth, least_reach));
    for (const Caster& caster : casters) {
        if (!encloses(caster, lamp)) shadow_of(caster, lamp).fill(dark, stride, area);
        if (walls.depth > 0) wall_of(caster, walls.height).fill(solid, stride, area);
    }
    for (int y = 0; y < area.height; ++y) set_bits(dark, y * stride + area.width, (y + 1) * stride);
    set_bits(dark, area.height * stride, 8 * bytes);
    Word* lit = dark;
    for (int i = 0; i < bytes / 8; ++i) lit[i] = ~(dark[i] | solid[i]);

    const auto as_bytes = [](Word* plane) { return reinterpret_cast<std::uint8_t*>(plane); };
    std::uint8_t* light = light_.take(8 * bytes + ShadowPlanes::line);
    soak_walls({as_bytes(lit), as_bytes(solid), as_bytes(solid + apart), std::ptrdiff_t{8} * apart,
                row_bytes, bytes},
               254 / (walls.depth + 1) + 1, light, work_.take(bytes));
    return {light, stride};
}

} // namespace troupe::detail
