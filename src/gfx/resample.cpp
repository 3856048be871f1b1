// Pictures that are scaled or turned. Each target pixel takes the source pixel under its centre, so
// nothing bleeds in from beside a picture in its sheet.
#include <troupe/gfx/canvas.hpp>

#include "gfx/painting.hpp"

#include <troupe/core/trig.hpp>

#include <array>
#include <cmath>
#include <utility>

namespace troupe {

using namespace detail;

namespace {

Fixed to_fixed(double value) {
    const double raised = value * (1 << fraction_bits) + 0.5;
    const auto whole = static_cast<Fixed>(raised);
    return whole - static_cast<Fixed>(static_cast<double>(whole) > raised);
}

// A centre that falls exactly between two source pixels takes the earlier one.
inline Gradient gradient_of(Vec2 first_center, Vec2 axis, double scale, double pivot) {
    return {to_fixed(std::clamp(dot(first_center, axis) / scale + pivot, -1e9, 1e9)) - (1 << 13),
            to_fixed(axis.x / scale), to_fixed(axis.y / scale)};
}

// The same pixels, counted from the other end of a side of that length.
Gradient mirrored(Gradient gradient, int side) {
    return {(Fixed{side} << fraction_bits) - 1 - gradient.start, -gradient.per_column,
            -gradient.per_row};
}

// `u`, `v` and `size` are those of the flipped picture. The result leaves out its blank sides.
Turned unflipped(const Pixels& source, Flip flip, Size size, Gradient u, Gradient v) {
    if (flip.x) u = mirrored(u, size.width);
    if (flip.y) v = mirrored(v, size.height);
    if (flip.diagonal) std::swap(u, v);
    u.start -= Fixed{source.blank_left} << fraction_bits;
    v.start -= Fixed{source.blank_above} << fraction_bits;
    return {source.corner + std::ptrdiff_t{source.blank_above} * source.stride + source.blank_left,
            source.stride,
            {source.size.width - source.blank_left - source.blank_right,
             source.size.height - source.blank_above - source.blank_below},
            source.coverage,
            u,
            v};
}

struct SourceAxis {
    Gradient gradient;
    int length = 0;
    int stride = 0;
};

/// The source's columns or rows along one side of a square, for a picture that stays upright.
class Samples {
public:
    /// Leaves out those at each end that are outside a side of that length.
    // NOLINTNEXTLINE(*-member-init): as much is filled as is used
    Samples(Fixed start, Fixed step, int count, int length) : count_(count) {
        const auto is_outside = [&](int i) {
            const Fixed sample = (start + i * step) >> fraction_bits;
            return sample < 0 || sample >= length;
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
    Vec2 low;
    Vec2 high;

    Bounds(Vec2 at, Vec2 size, const Style& style, Vec2 right, Vec2 down) : low(at), high(at) {
        extend(right, -style.pivot.x * style.scale.x, (size.x - style.pivot.x) * style.scale.x);
        extend(down, -style.pivot.y * style.scale.y, (size.y - style.pivot.y) * style.scale.y);
    }

    void extend(Vec2 axis, double from, double to) {
        const Vec2 a = axis * from;
        const Vec2 b = axis * to;
        low += {std::min(a.x, b.x), std::min(a.y, b.y)};
        high += {std::max(a.x, b.x), std::max(a.y, b.y)};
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

// Whether it is out of view at any angle, which is far quicker to tell than where it lies.
bool is_far_from(Area view, Vec2 at, Size size, const Style& style) {
    const double reach =
        (std::abs(style.pivot.x) + std::abs(style.pivot.y) + size.width + size.height) *
            std::max(std::abs(style.scale.x), std::abs(style.scale.y)) +
        2;
    return at.x + reach < view.x || at.x - reach > view.right() || at.y + reach < view.y ||
           at.y - reach > view.bottom();
}

} // namespace

void Canvas::resample(const Pixels& source, Vec2 at, const Style& style, const Paint& paint) {
    if (source.coverage == Coverage::none || source.size.empty()) return;
    if (!is_drawable(at, style) || is_far_from(visible(), at, source.size, style)) return;

    const Size size =
        style.flip.diagonal ? Size{source.size.height, source.size.width} : source.size;
    const Vec2 right = style.turn == 0 ? Vec2{1, 0} : direction(style.turn);
    const Vec2 down{-right.y, right.x};
    const Bounds bounds(at, to_vec(size), style, right, down);
    // Rounding can move an edge by a sliver of a source pixel.
    const double sliver = (std::abs(style.scale.x) + std::abs(style.scale.y) + 1) * 0x1p-13;
    const Area area = intersect(bounds.pixels(std::min(sliver, 1.0)), visible());
    if (!may_regroup(paint.blend))
        zoom_->flush(intersect(bounds.pixels(1), visible()).moved(-camera_));
    if (area.empty()) return;

    const auto paint_square = [&](Area part, const Turned& picture) {
        SourceAxis x{picture.u, picture.size.width, 1};
        SourceAxis y{picture.v, picture.size.height, picture.stride};
        if (style.flip.diagonal) std::swap(x, y);
        if (x.gradient.per_row != 0 || y.gradient.per_column != 0)
            return this->paint(part, picture, paint);
        const Samples columns(x.gradient.start, x.gradient.per_column, part.width, x.length);
        const Samples rows(y.gradient.start, y.gradient.per_row, part.height, y.length);
        if (columns.count() == 0 || rows.count() == 0) return;
        this->paint(
            {part.x + columns.first(), part.y + rows.first(), columns.count(), rows.count()},
            Scaled{picture.corner, 0, x.stride, y.stride, columns.data(), rows.data(),
                   picture.coverage},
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
            paint_square(part.moved(-camera_),
                         unflipped(source, style.flip, size, u.from(in_square.x, in_square.y),
                                   v.from(in_square.x, in_square.y)));
        }
    }
}

} // namespace troupe
