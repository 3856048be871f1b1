// Pictures that are scaled or turned. Each target pixel takes the source pixel under its centre, so
// nothing bleeds in from beside a picture in its sheet.
#include <troupe/gfx/canvas.hpp>

#include "gfx/painting.hpp"

#include <troupe/core/trig.hpp>

#include <array>
#include <cmath>

namespace troupe {

using namespace detail;

namespace {

// Steps are rounded, so where they are counted from decides some pixels. They start afresh in each
// square of a grid that belongs to the picture, and not to the clip.
constexpr int side_of_square = 256;

Fixed to_fixed(double value) {
    const double raised = value * (1 << fraction_bits) + 0.5;
    const auto whole = static_cast<Fixed>(raised);
    return whole - static_cast<Fixed>(static_cast<double>(whole) > raised);
}

// A centre that falls exactly between two source pixels takes the earlier one.
Gradient gradient_of(Vec2 first_center, Vec2 axis, double scale, double pivot) {
    return {to_fixed(std::clamp(dot(first_center, axis) / scale + pivot, -1e9, 1e9)) - (1 << 13),
            to_fixed(axis.x / scale), to_fixed(axis.y / scale)};
}

Flipped flipped(const Pixels& source, Flip flip) {
    const Size size = flip.diagonal ? Size{source.size.height, source.size.width} : source.size;
    const int along = flip.diagonal ? source.stride : 1;
    const int across = flip.diagonal ? 1 : source.stride;
    const int corner =
        (flip.x ? along * (size.width - 1) : 0) + (flip.y ? across * (size.height - 1) : 0);
    return {source.corner + corner, size, flip.x ? -along : along, flip.y ? -across : across,
            source.coverage};
}

/// The source's columns or rows along one side of a square, for a picture that stays upright.
class Samples {
public:
    /// Leaves out those at each end that are not from `low` up to `high`.
    // NOLINTNEXTLINE(*-member-init): as much is filled as is used
    Samples(Fixed start, Fixed step, int count, int low, int high) : count_(count) {
        const auto is_outside = [&](int i) {
            const Fixed sample = (start + i * step) >> fraction_bits;
            return sample < low || sample >= high;
        };
        while (count_ > 0 && is_outside(count_ - 1)) --count_;
        while (first_ < count_ && is_outside(first_)) ++first_;
        count_ -= first_;
        auto at = static_cast<std::uint64_t>(start + first_ * step);
        for (int& sample : std::span(samples_).first(static_cast<std::size_t>(count_))) {
            sample = static_cast<int>(at >> fraction_bits);
            at += static_cast<std::uint64_t>(step);
        }
    }

    int first() const { return first_; }
    int count() const { return count_; }
    const int* data() const { return samples_.data(); }

private:
    int first_ = 0;
    int count_;
    std::array<int, side_of_square + most_lanes> samples_;
};

/// The box around a picture as it is drawn.
struct Bounds {
    Vec2 low{HUGE_VAL, HUGE_VAL};
    Vec2 high{-HUGE_VAL, -HUGE_VAL};

    Bounds(Vec2 at, Vec2 size, const Style& style, Vec2 right, Vec2 down) {
        for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
            const Vec2 arm = corner - style.pivot;
            const Vec2 p = at + right * (arm.x * style.scale.x) + down * (arm.y * style.scale.y);
            low = {std::min(low.x, p.x), std::min(low.y, p.y)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y)};
        }
    }

    /// The pixels whose centres are inside it or within the margin.
    Area pixels(double margin) const {
        const Point first = rounded(low - Vec2{margin, margin});
        const Point last = rounded(high + Vec2{margin, margin});
        return {first.x, first.y, last.x - first.x, last.y - first.y};
    }
};

bool is_drawable(Vec2 at, const Style& style) {
    const auto fair = [](double scale) {
        return std::abs(scale) >= 1e-4 && std::abs(scale) <= 1e6;
    };
    return fair(style.scale.x) && fair(style.scale.y) && std::abs(style.turn) <= 1e9 &&
           dot(at, at) <= 1e20 && dot(style.pivot, style.pivot) <= 1e12;
}

} // namespace

void Canvas::resample(const Pixels& source, Vec2 at, const Style& style, const Paint& paint) {
    if (source.coverage == Coverage::none || source.size.empty()) return;
    if (!is_drawable(at, style)) return;

    const Flipped picture = flipped(source, style.flip);
    const Vec2 right = style.turn == 0 ? Vec2{1, 0} : direction(style.turn);
    const Vec2 down{-right.y, right.x};
    const Bounds bounds(at, to_vec(picture.size), style, right, down);
    // Rounding can move an edge by a sliver of a source pixel.
    const double sliver = (std::abs(style.scale.x) + std::abs(style.scale.y) + 1) * 0x1p-13;
    const Area area = intersect(bounds.pixels(std::min(sliver, 1.0)), visible());
    if (!may_regroup(paint.blend))
        zoom_->flush(intersect(bounds.pixels(1), visible()).moved(-camera_));
    if (area.empty()) return;

    const auto paint_square = [&](Area part, const Gradient u, const Gradient v) {
        if (u.per_row != 0 || v.per_column != 0)
            return this->paint(part, Turned{picture, u, v}, paint);
        const int above = style.flip.diagonal ? 0 : source.blank_above;
        const int below = style.flip.diagonal ? 0 : source.blank_below;
        const Samples columns(u.start, u.per_column, part.width, 0, picture.size.width);
        const Samples rows(v.start, v.per_row, part.height, style.flip.y ? below : above,
                           picture.size.height - (style.flip.y ? above : below));
        if (columns.count() == 0 || rows.count() == 0) return;
        this->paint(
            {part.x + columns.first(), part.y + rows.first(), columns.count(), rows.count()},
            Scaled{picture.corner, 0, picture.per_column, picture.per_row, columns.data(),
                   rows.data(), picture.coverage},
            paint);
    };
    constexpr int side = side_of_square;
    const Point grid = rounded(bounds.low) - Point{1, 1};
    for (int top = area.y - (area.y - grid.y) % side; top < area.bottom(); top += side) {
        for (int left = area.x - (area.x - grid.x) % side; left < area.right(); left += side) {
            const Vec2 first_center = Vec2{left + 0.5, top + 0.5} - at;
            const Gradient u = gradient_of(first_center, right, style.scale.x, style.pivot.x);
            const Gradient v = gradient_of(first_center, down, style.scale.y, style.pivot.y);
            const Area part = intersect({left, top, side, side}, area);
            const Point in_square = part.corner() - Point{left, top};
            paint_square(part.moved(-camera_), u.from(in_square.x, in_square.y),
                         v.from(in_square.x, in_square.y));
        }
    }
}

} // namespace troupe
