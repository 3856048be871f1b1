// Pictures that are scaled, turned, flipped diagonally or given a palette. Each target pixel takes
// the source pixel under its centre, so nothing bleeds in from beside a picture in its sheet.
#include <troupe/gfx/canvas.hpp>

#include "gfx/kernels.hpp"

#include <troupe/core/trig.hpp>

#include <array>
#include <cmath>

namespace troupe {

using namespace detail;

namespace {

using Fixed = std::int64_t;
constexpr int fraction_bits = 28;

Fixed to_fixed(double value) {
    return static_cast<Fixed>(std::floor(value * (1 << fraction_bits) + 0.5));
}

/// One source coordinate, as it changes across the target.
struct Gradient {
    Fixed start = 0;
    Fixed per_column = 0;
    Fixed per_row = 0;

    // A centre that falls exactly between two source pixels takes the earlier one.
    Gradient(Vec2 first_center, Vec2 axis, double scale, double pivot)
        : start(to_fixed(std::clamp(dot(first_center, axis) / scale + pivot, -1e10, 1e10)) -
                (1 << 13)),
          per_column(to_fixed(axis.x / scale)), per_row(to_fixed(axis.y / scale)) {}

    Fixed at(Point from_first) const {
        return start + from_first.x * per_column + from_first.y * per_row;
    }
};

/// A picture's pixels, as it is flipped.
struct Flipped {
    Size size;
    const Pixel* corner = nullptr;
    std::ptrdiff_t per_column = 0;
    std::ptrdiff_t per_row = 0;

    Flipped(const Pixels& source, Flip flip)
        : size(flip.diagonal ? Size{source.size.height, source.size.width} : source.size) {
        const std::ptrdiff_t along = flip.diagonal ? source.stride : 1;
        const std::ptrdiff_t across = flip.diagonal ? 1 : source.stride;
        corner = source.corner + (flip.x ? along * (size.width - 1) : 0) +
                 (flip.y ? across * (size.height - 1) : 0);
        per_column = flip.x ? -along : along;
        per_row = flip.y ? -across : across;
    }
};

void sample(const Flipped picture, const Gradient u, const Gradient v, Point from,
            std::span<Pixel> run) {
    Fixed at_u = u.at(from);
    Fixed at_v = v.at(from);
    for (Pixel& pixel : run) {
        const Fixed column = at_u >> fraction_bits;
        const Fixed row = at_v >> fraction_bits;
        const bool inside =
            column >= 0 && column < picture.size.width && row >= 0 && row < picture.size.height;
        pixel = inside ? picture.corner[column * picture.per_column + row * picture.per_row] : 0;
        at_u += u.per_column;
        at_v += v.per_column;
    }
}

Area bounds_of(Vec2 at, Vec2 size, const Style& style, Vec2 right, Vec2 down) {
    Vec2 low{HUGE_VAL, HUGE_VAL};
    Vec2 high = -low;
    for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
        const Vec2 arm = corner - style.pivot;
        const Vec2 p = at + right * (arm.x * style.scale.x) + down * (arm.y * style.scale.y);
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    const Point first = rounded(low) - Point{1, 1};
    const Point last = rounded(high) + Point{1, 1};
    return {first.x, first.y, last.x - first.x, last.y - first.y};
}

bool is_drawable(Vec2 at, const Style& style) {
    const auto fair = [](double scale) {
        return std::abs(scale) >= 1e-4 && std::abs(scale) <= 1e6;
    };
    return fair(style.scale.x) && fair(style.scale.y) && std::abs(style.turn) <= 1e9 &&
           length(at) <= 1e10 && length(style.pivot) <= 1e6;
}

// Pixel art comes in runs of one colour.
void swap_colors(std::span<Pixel> pixels, const Palette& palette) {
    Pixel from = 0;
    Pixel to = 0;
    for (Pixel& pixel : pixels) {
        if (pixel != from) {
            from = pixel;
            to = swapped(from, palette);
        }
        pixel = to;
    }
}

} // namespace

void Canvas::resample(const Pixels& source, Vec2 at, const Style& style) {
    if (source.coverage == Coverage::none || source.size.empty()) return;
    if (!is_drawable(at, style)) return;

    const Flipped picture(source, style.flip);
    const Vec2 right = direction(style.turn);
    const Vec2 down{-right.y, right.x};
    const Area bounds = bounds_of(at, to_vec(picture.size), style, right, down);
    const Area area = intersect(bounds, visible());
    if (area.empty()) return;

    // Steps are rounded, so where they are counted from decides some pixels. They start afresh in
    // each square of a grid that belongs to the picture, and not to the clip.
    constexpr int side = 256;
    const Paint colors = paint_of(style);
    std::array<Pixel, side> buffer; // NOLINT(*-member-init): filled before each use
    for (int top = area.y - (area.y - bounds.y) % side; top < area.bottom(); top += side) {
        for (int left = area.x - (area.x - bounds.x) % side; left < area.right(); left += side) {
            const Vec2 first_center = Vec2{left + 0.5, top + 0.5} - at;
            const Gradient u(first_center, right, style.scale.x, style.pivot.x);
            const Gradient v(first_center, down, style.scale.y, style.pivot.y);
            const Area part = intersect({left, top, side, side}, area);
            const auto run = std::span(buffer).first(static_cast<std::size_t>(part.width));
            for (int y = part.y; y < part.bottom(); ++y) {
                sample(picture, u, v, {part.x - left, y - top}, run);
                if (colors.palette != nullptr) swap_colors(run, *colors.palette);
                const Point to = Point{part.x, y} - camera_;
                paint({target_->row(to.y) + to.x, buffer.data(), 0, 0, part.width, 1}, colors);
            }
        }
    }
}

} // namespace troupe
