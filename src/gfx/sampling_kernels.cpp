// Pictures that are scaled or turned: finding the source's pixel for each of the target's.
#include "gfx/kernels.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/sampling_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gfx/vector_paint.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {
namespace {

/// Columns of a target, one vector wide. It draws those from `first` up to `end`, and leaves the
/// rest as they are.
struct Strip {
    int x;
    int first;
    int end;

    template <class D>
    HWY_INLINE auto wanted(D d) const {
        return hn::AndNot(hn::FirstN(d, static_cast<std::size_t>(first - x)),
                          hn::FirstN(d, static_cast<std::size_t>(end - x)));
    }
};

// Calls `draw(d, strip)` for each. The last may overhang the target, or else overlaps the one
// before.
template <std::size_t Most, class Draw>
HWY_INLINE void each_strip(const Target target, Draw draw) {
    const hn::CappedTag<Pixel, Most> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    if constexpr (Most > 1) {
        if (target.room < lanes) return each_strip<(Most > 4 ? 4 : 1)>(target, draw);
    }
    for (int x = 0; x < target.width; x += lanes)
        draw(d, Strip{std::min(x, target.room - lanes), x, std::min(x + lanes, target.width)});
}

// The pixels at those offsets. Each is loaded into every lane and the vectors are then blended.
// That is about as quick as a gather instruction from the cache, and quicker from memory.
template <std::size_t Count, class D>
HWY_INLINE auto gather(D d, const Pixel* from, const int* offsets) {
    if constexpr (Count == 1) {
        return hn::Set(d, from[*offsets]);
    } else {
        const auto low = gather<Count / 2>(d, from, offsets);
        if (hn::Lanes(d) < Count) return low;
        const auto high = gather<Count / 2>(d, from, offsets + Count / 2);
        if constexpr (Count == 2) {
            return hn::OddEven(high, low);
        } else if constexpr (Count == 4) {
            const hn::Repartition<std::uint64_t, D> pairs;
            return hn::BitCast(d, hn::OddEven(hn::BitCast(pairs, high), hn::BitCast(pairs, low)));
        } else if constexpr (Count == 8) {
            return hn::OddEvenBlocks(high, low);
        } else {
            return hn::IfThenElse(hn::FirstN(d, Count / 2), low, high);
        }
    }
}

template <class D, class Operation>
HWY_INLINE void draw_strip(D d, const Target target, const Strip strip, const Scaled source,
                           const Operation operation) {
    const hn::RebindToSigned<D> ints;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int x = strip.x;
    const int first = source.columns[strip.first] * source.per_column;
    const int last = source.columns[strip.end - 1] * source.per_column;
    const int least = std::min(first, last);
    const auto wanted = strip.wanted(d);
    const auto offsets = hn::IfThenElseZero(
        hn::RebindMask(ints, wanted),
        hn::Sub(hn::Mul(hn::LoadU(ints, source.columns + x), hn::Set(ints, source.per_column)),
                hn::Set(ints, least)));
    // The processor does not foresee a walk down strips.
    const int ahead = std::min(2 * most_lanes, target.width - x - 1);
    const auto each_row = [&](auto read) HWY_ATTR {
        for (std::ptrdiff_t y = 0; y < target.height; ++y) {
            const std::ptrdiff_t row = std::ptrdiff_t{source.rows[y]} * source.per_row;
            Pixel* to = target.corner + y * target.stride + x;
            hwy::Prefetch(to + ahead);
            put(d, operation,
                hn::IfThenElseZero(wanted, read(source.pixels + (source.origin + least + row))),
                to);
        }
    };
    if constexpr (hn::MaxLanes(D()) > 1) {
        // Unless the picture is much shrunk, a few loads hold all that is needed.
        const int span = std::abs(last - first);
        const auto order = hn::IndicesFromVec(d, hn::And(offsets, hn::Set(ints, lanes - 1)));
        const auto shuffled = [&](const Pixel* from) HWY_ATTR {
            return hn::TableLookupLanes(hn::LoadU(d, from), order);
        };
        if (span < lanes) return each_row(shuffled);
        if (span < lanes * lanes / 3) {
            return each_row([&](const Pixel* from) HWY_ATTR {
                auto pixels = shuffled(from);
                for (int next = lanes; next <= span; next += lanes) {
                    const auto earlier = hn::RebindMask(d, hn::Lt(offsets, hn::Set(ints, next)));
                    pixels = hn::IfThenElse(earlier, pixels, shuffled(from + next));
                }
                return pixels;
            });
        }
    }
    std::array<int, most_lanes> stored; // NOLINT(*-member-init): as much is filled as is used
    hn::StoreU(offsets, ints, stored.data());
    each_row([&](const Pixel* from)
                 HWY_ATTR { return gather<hn::MaxLanes(D())>(d, from, stored.data()); });
}

template <class Operation>
HWY_NOINLINE void draw(const Target& target, const Scaled& source, const Operation operation) {
    constexpr int rows_in_band = 16; // few enough to stay in the cache from strip to strip
    for (int y = 0; y < target.height; y += rows_in_band) {
        Target band = target;
        band.corner += y * target.stride;
        band.height = std::min(rows_in_band, target.height - y);
        each_strip<widest>(band, [&](auto d, Strip strip) HWY_ATTR {
            draw_strip(d, band, strip, source.below(y), operation);
        });
    }
}

// A gradient's 64 bits are kept as two lanes of 32: the whole part and the fraction.

constexpr Pixel whole_part(Fixed value) { return static_cast<Pixel>(value >> fraction_bits); }
constexpr Pixel fraction_of(Fixed value) {
    return static_cast<Pixel>(value & ((1 << fraction_bits) - 1));
}

template <class D, class V>
HWY_INLINE void advance(D d, V& whole, V& fraction, V by_whole, V by_fraction) {
    fraction = hn::Add(fraction, by_fraction);
    whole = hn::Add(hn::Add(whole, by_whole), hn::ShiftRight<fraction_bits>(fraction));
    fraction = hn::And(fraction, hn::Set(d, fraction_of(-1)));
}

/// The rows of a strip in which a coordinate is inside the picture, in any lane.
class RowsInside {
public:
    RowsInside(Gradient gradient, int side, int lanes) : per_column_(gradient.per_column) {
        const Fixed spread = (lanes - 1) * gradient.per_column;
        to_enter_ = -1 - gradient.start - std::max<Fixed>(spread, 0);
        to_leave_ = (Fixed{side} << fraction_bits) - gradient.start - std::min<Fixed>(spread, 0);
        if (gradient.per_row < 0) std::swap(to_enter_, to_leave_);
        if (gradient.per_row != 0) rows_per_unit_ = 1 / static_cast<double>(gradient.per_row);
    }

    // They lie between these, for the strip that begins in that column.
    double after(int x) const { return rows_to(to_enter_, x); }
    double before(int x) const { return rows_to(to_leave_, x); }

private:
    double rows_to(Fixed edge, int x) const {
        return static_cast<double>(edge - x * per_column_) * rows_per_unit_;
    }

    Fixed per_column_;
    Fixed to_enter_ = 0;
    Fixed to_leave_ = 0;
    double rows_per_unit_ = 1e6; // with no change from row to row, all are inside or none
};

// For each row of a strip, stores a vector of offsets into the picture, and a mask of the lanes
// that are inside it and wanted.
template <class D>
HWY_INLINE void find_offsets(D d, const Turned source, Strip strip, int rows, int* offsets,
                             Pixel* masks) {
    const auto all = [&](auto value) HWY_ATTR { return hn::Set(d, static_cast<Pixel>(value)); };
    const Gradient u = source.u;
    const Gradient v = source.v;
    auto column = all(whole_part(u.start));
    auto column_fraction = all(fraction_of(u.start));
    auto row = all(whole_part(v.start));
    auto row_fraction = all(fraction_of(v.start));
    const auto lane = hn::Iota(d, 0);
    advance(d, column, column_fraction, hn::Mul(lane, all(whole_part(u.per_column))),
            hn::Mul(lane, all(fraction_of(u.per_column))));
    advance(d, row, row_fraction, hn::Mul(lane, all(whole_part(v.per_column))),
            hn::Mul(lane, all(fraction_of(v.per_column))));

    // Inside the loop, g++ would make these anew for each row.
    const auto width = hn::IfThenElseZero(strip.wanted(d), all(source.size.width));
    const auto height = all(source.size.height);
    const auto stride = all(source.stride);
    const auto u_whole = all(whole_part(u.per_row));
    const auto u_fraction = all(fraction_of(u.per_row));
    const auto v_whole = all(whole_part(v.per_row));
    const auto v_fraction = all(fraction_of(v.per_row));
    const hn::RebindToSigned<D> ints;
    for (int y = 0; y < rows; ++y, offsets += hn::Lanes(d), masks += hn::Lanes(d)) {
        const auto inside = hn::VecFromMask(d, hn::And(hn::Lt(column, width), hn::Lt(row, height)));
        const auto offset = hn::Add(column, hn::Mul(row, stride));
        hn::StoreU(hn::BitCast(ints, hn::And(inside, offset)), ints, offsets);
        hn::StoreU(inside, d, masks);
        advance(d, column, column_fraction, u_whole, u_fraction);
        advance(d, row, row_fraction, v_whole, v_fraction);
    }
}

template <class Operation>
HWY_NOINLINE void draw(const Target& given, const Turned& source, const Operation operation) {
    const Target target = given;
    // Gathering costs by the lane, and a wider strip would waste more of them outside the picture.
    constexpr std::size_t most = std::min<std::size_t>(widest, 8);
    const Pixel* corner = source.corner;
    const RowsInside u(source.u, source.size.width, most);
    const RowsInside v(source.v, source.size.height, most);
    const auto row_after = [&](double y) {
        return static_cast<int>(std::clamp<double>(y + 1, 0, target.height));
    };
    alignas(64) std::array<int, side_of_square * most> offsets; // NOLINT(*-member-init)
    alignas(64) std::array<Pixel, side_of_square * most> masks; // NOLINT(*-member-init)
    each_strip<most>(target, [&](auto d, Strip strip) HWY_ATTR {
        const int x = strip.x;
        constexpr double slack = 0.001; // for the rounding of doubles
        const int top = row_after(std::max(u.after(x), v.after(x)) - slack);
        const int rows = row_after(std::min(u.before(x), v.before(x)) + slack) - top;
        if (rows <= 0) return;
        // All the offsets come first, so that no load waits for its own.
        find_offsets(d, source.from(x, top), strip, rows, offsets.data(), masks.data());
        const int ahead = std::min(most_lanes, target.width - x - 1);
        for (std::ptrdiff_t y = 0; y < rows; ++y) {
            const std::size_t first = static_cast<std::size_t>(y) * hn::Lanes(d);
            Pixel* to = target.corner + (top + y) * target.stride + x;
            hwy::Prefetch(to + ahead);
            const auto pixels = gather<hn::MaxLanes(decltype(d)())>(d, corner, &offsets[first]);
            put(d, operation, hn::And(hn::LoadU(d, &masks[first]), pixels), to);
        }
    });
}

} // namespace

void paint_scaled(const Target& target, const Scaled& source, const Paint& paint) {
    with_operation(paint, source.coverage,
                   [&](auto operation) HWY_ATTR { draw(target, source, operation); });
}
void paint_turned(const Target& target, const Turned& source, const Paint& paint) {
    with_operation(paint, source.coverage,
                   [&](auto operation) HWY_ATTR { draw(target, source, operation); });
}

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::detail {

HWY_EXPORT(paint_scaled);
HWY_EXPORT(paint_turned);

void paint_target(const Target& target, const Scaled& source, const Paint& paint) {
    HWY_DYNAMIC_DISPATCH(paint_scaled)(target, source, paint);
}
void paint_target(const Target& target, const Turned& source, const Paint& paint) {
    if (!paint_by_windows(target, source, paint))
        HWY_DYNAMIC_DISPATCH(paint_turned)(target, source, paint);
}

} // namespace troupe::detail
#endif
