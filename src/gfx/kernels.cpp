#include "gfx/kernels.hpp"

#include <array>
#include <cstdlib>
#include <type_traits>
#include <utility>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The functions of paint.hpp, on vectors of pixels.
#if HWY_TARGET == HWY_SCALAR

template <class D, class V>
V product(D d, V a, V b) {
    return hn::Set(d, detail::product(hn::GetLane(a), hn::GetLane(b)));
}
template <class D, class V>
V sum(D d, V a, V b) {
    return hn::Set(d, detail::sum(hn::GetLane(a), hn::GetLane(b)));
}
template <class D, class V>
V alpha_of(D d, V pixels) {
    return hn::Set(d, detail::alpha_of(hn::GetLane(pixels)));
}
template <class D, class V>
V showing_through(D d, V source, V under) {
    return product(d, under, hn::Not(alpha_of(d, source)));
}

#else

// `even` and `odd` hold the factors of those bytes, one to a 16-bit lane.
template <class D, class V, class Pairs>
HWY_INLINE V scaled(D d, V pixels, Pairs even, Pairs odd) {
    const hn::Repartition<std::uint16_t, D> pairs;
    const auto bytes = hn::BitCast(pairs, pixels);
    const auto half = hn::Set(pairs, 128);
    const auto divide = hn::Set(pairs, 257);
    const auto low =
        hn::MulHigh(hn::Add(hn::Mul(hn::And(bytes, hn::Set(pairs, 255)), even), half), divide);
    const auto high = hn::MulHigh(hn::Add(hn::Mul(hn::ShiftRight<8>(bytes), odd), half), divide);
    return hn::BitCast(d, hn::Or(low, hn::ShiftLeft<8>(high)));
}
template <class D, class V>
HWY_INLINE V product(D d, V a, V b) {
    const hn::Repartition<std::uint16_t, D> pairs;
    const auto factors = hn::BitCast(pairs, b);
    return scaled(d, a, hn::And(factors, hn::Set(pairs, 255)), hn::ShiftRight<8>(factors));
}
template <class D, class V>
HWY_INLINE V sum(D d, V a, V b) {
    const hn::Repartition<std::uint8_t, D> bytes;
    return hn::BitCast(d, hn::SaturatedAdd(hn::BitCast(bytes, a), hn::BitCast(bytes, b)));
}
template <class D, class V>
HWY_INLINE V alpha_of(D /*d*/, V pixels) {
    const V one = hn::ShiftRight<24>(pixels);
    const V two = hn::Or(one, hn::ShiftLeft<8>(one));
    return hn::Or(two, hn::ShiftLeft<16>(two));
}
template <class D, class V>
HWY_INLINE V showing_through(D d, V source, V under) {
    // Each pixel's fourth byte into both of its pairs. An index of 0x80 gives zero.
    const V fourth = hn::Add(hn::Mul(hn::And(hn::Iota(d, 0), hn::Set(d, 3)), hn::Set(d, 0x40004)),
                             hn::Set(d, 0x80038003));
    const auto factors = hn::BitCast(hn::Repartition<std::uint16_t, D>(),
                                     hn::TableLookupBytesOr0(hn::Not(source), fourth));
    return scaled(d, under, factors, factors);
}

#endif

template <class D, class V>
HWY_INLINE V blended(D d, V source, V under, Blend blend) {
    if (blend == Blend::add) return sum(d, source, under);
    const V showing = showing_through(d, source, under);
    if (blend == Blend::normal) return sum(d, source, showing);
    if (blend == Blend::erase) return showing;
    return sum(d, product(d, source, sum(d, under, hn::Not(alpha_of(d, under)))), showing);
}

// Each operation puts one vector of the source on the target. For all but `Copy`, a source of zero
// changes nothing.

struct Copy {
    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        hn::StoreU(source, d, target);
    }
};

struct Select {
    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        const auto inked = hn::Ne(source, hn::Zero(d));
#if HWY_TARGET <= HWY_AVX3 // only there is a masked store quicker than a load and a store
        // For a vector of one lane, Highway's would store the other three too.
        if constexpr (hn::MaxLanes(D()) > 1) return hn::BlendedStore(source, inked, d, target);
#endif
        hn::StoreU(hn::IfThenElse(inked, source, hn::LoadU(d, target)), d, target);
    }
};

struct Over {
    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        hn::StoreU(sum(d, source, showing_through(d, source, hn::LoadU(d, target))), d, target);
    }
};

struct Fade {
    Pixel tint;

    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        Over()(d, product(d, source, hn::Set(d, tint)), target);
    }
};

struct Mix {
    Blend blend;

    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        hn::StoreU(blended(d, source, hn::LoadU(d, target), blend), d, target);
    }
};

struct Shade {
    Pixel tint;
    Pixel flash;
    Blend blend;
    bool selects; // the result is opaque or nothing, and is blended normally

    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        V color = tint == ~Pixel{0} ? source : product(d, source, hn::Set(d, tint));
        if (flash != 0) {
            const V cover = hn::Set(d, flash);
            // What shows of the cover through the inverse is the cover at the colour's alpha.
            const V flashed =
                sum(d, showing_through(d, cover, color), showing_through(d, hn::Not(color), cover));
            const V alpha = hn::Set(d, 0xff000000);
            color = hn::Or(hn::AndNot(alpha, flashed), hn::And(alpha, color));
        }
        if (selects) return Select()(d, color, target);
        Mix{blend}(d, color, target);
    }
};

constexpr std::size_t widest = std::min<std::size_t>(HWY_MAX_BYTES / sizeof(Pixel), most_lanes);

// Each reader gives the vector for a column and row of the target. Where fewer columns are left
// than it has lanes, the spare lanes may hold anything.

struct Forwards {
    const Pixel* left;
    std::ptrdiff_t stride;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y, int /*count*/) const {
        return hn::LoadU(d, left + y * stride + x);
    }
};

struct Backwards {
    const Pixel* right;
    std::ptrdiff_t stride;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y, int count) const {
        const auto pixels = hn::LoadU(d, right + y * stride - x - count);
        if constexpr (hn::MaxLanes(D()) > 1) {
            if (count == static_cast<int>(hn::Lanes(d))) return hn::Reverse(d, pixels);
            const hn::RebindToSigned<D> ints;
            const auto order = hn::Sub(hn::Set(ints, count - 1), hn::Iota(ints, 0));
            return hn::TableLookupLanes(pixels, hn::IndicesFromVec(d, hn::Abs(order)));
        }
        return pixels;
    }
};

/// Pictures that lie on each other, bottom first. Those above the first have no real alpha.
template <std::size_t Depth>
struct Piled {
    std::array<Forwards, Depth> layers;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y, int count) const {
        auto shown = layers[0](d, x, y, count);
        for (std::size_t i = 1; i < Depth; ++i) {
            const auto above = layers[i](d, x, y, count);
            shown = hn::IfThenElse(hn::Eq(above, hn::Zero(d)), shown, above);
        }
        return shown;
    }
};

struct Solid {
    Pixel color;

    template <class D>
    HWY_INLINE auto operator()(D d, int /*x*/, std::ptrdiff_t /*y*/, int /*count*/) const {
        return hn::Set(d, color);
    }
};

// All is passed by value below, or else a store to a pixel could be one to an argument.

// Covers the columns from `x` on, which are fewer than the widest vector has. Where there is room,
// that takes one strip of the narrowest vector that holds them.
template <std::size_t Most, class Reader, class Operation>
HWY_INLINE void cover_rest(const Target target, const Reader read, const Operation put, int x) {
    const hn::CappedTag<Pixel, Most> d;
    constexpr std::size_t narrower = Most > 4 ? Most / 2 : 1;
    const int lanes = static_cast<int>(hn::Lanes(d));
    while (target.width - x > (Most > 1 ? static_cast<int>(narrower) : 0) &&
           x + lanes <= target.room) {
        const int count = std::min(lanes, target.width - x);
        const auto wanted = hn::FirstN(d, static_cast<std::size_t>(count));
        for (std::ptrdiff_t y = 0; y < target.height; ++y) {
            const auto pixels = hn::IfThenElseZero(wanted, read(d, x, y, count));
            Pixel* to = target.corner + y * target.stride + x;
            if constexpr (std::is_same_v<Operation, Copy>) { // it is opaque, and so never zero
                Select()(d, pixels, to);
            } else {
                put(d, pixels, to);
            }
        }
        x += lanes;
    }
    if constexpr (Most > 1) {
        if (x < target.width) cover_rest<narrower>(target, read, put, x);
    }
}

template <class Reader, class Operation>
HWY_INLINE void cover(const Target target, const Reader read, const Operation put) {
    const hn::CappedTag<Pixel, widest> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int end =
        target.width - static_cast<int>(static_cast<unsigned>(target.width) % hn::Lanes(d));
    const auto each_row = [&](int last) HWY_ATTR {
        for (std::ptrdiff_t y = 0; y < target.height; ++y) {
            Pixel* row = target.corner + y * target.stride;
            hwy::Prefetch(row + target.ahead);
            for (int x = 0; x < last; x += lanes) put(d, read(d, x, y, lanes), row + x);
        }
    };
    // Most tiles and sprites are one or two vectors wide, and then the inner loop is half the cost.
    if (end == lanes) {
        each_row(lanes);
    } else if (lanes == 8 && end == 2 * lanes) {
        each_row(2 * lanes);
    } else if (end > 0) {
        each_row(end);
    }
    if (end < target.width) cover_rest<widest>(target, read, put, end);
}

template <class Operation>
HWY_INLINE void cover(const Target target, const Block source, const Operation put) {
    if (!source.mirrored) return cover(target, Forwards{source.corner, source.stride}, put);
    cover(target, Backwards{source.corner + target.width, source.stride}, put);
}

template <class Operation>
HWY_NOINLINE void draw(const Target& target, const Block& source, const Operation put) {
    cover(target, source, put);
}

// Calls `strip(d, x)` for each strip of the target that is one vector wide. The last may overhang.
template <std::size_t Most, class Strip>
HWY_INLINE void each_strip(const Target target, Strip strip) {
    const hn::CappedTag<Pixel, Most> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    int x = 0;
    for (; x < target.width && x + lanes <= target.room; x += lanes) strip(d, x);
    for (; x < target.width; ++x) strip(hn::CappedTag<Pixel, 1>(), x);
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
HWY_INLINE void draw_strip(D d, const Target target, int x, const Scaled source,
                           const Operation put) {
    const hn::RebindToSigned<D> ints;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int count = std::min(lanes, target.width - x);
    const int first = source.columns[x] * source.per_column;
    const int last = source.columns[x + count - 1] * source.per_column;
    const int least = std::min(first, last);
    const auto wanted = hn::FirstN(d, static_cast<std::size_t>(count));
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
            put(d, hn::IfThenElseZero(wanted, read(source.pixels + (source.origin + least + row))),
                to);
        }
    };
    if constexpr (hn::MaxLanes(D()) > 1) {
        if (std::abs(last - first) < lanes) { // enlarged, so one load holds all that is needed
            const auto order = hn::IndicesFromVec(d, offsets);
            return each_row([&](const Pixel* from) HWY_ATTR {
                return hn::TableLookupLanes(hn::LoadU(d, from), order);
            });
        }
    }
    std::array<int, most_lanes> stored; // NOLINT(*-member-init): as much is filled as is used
    hn::StoreU(offsets, ints, stored.data());
    each_row([&](const Pixel* from)
                 HWY_ATTR { return gather<hn::MaxLanes(D())>(d, from, stored.data()); });
}

template <class Operation>
HWY_NOINLINE void draw(const Target& target, const Scaled& source, const Operation put) {
    constexpr int rows_in_band = 16; // few enough to stay in the cache from strip to strip
    for (int y = 0; y < target.height; y += rows_in_band) {
        Target band = target;
        band.corner += y * target.stride;
        band.height = std::min(rows_in_band, target.height - y);
        each_strip<widest>(band, [&](auto d, int x)
                                     HWY_ATTR { draw_strip(d, band, x, source.below(y), put); });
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
// that are inside it and among the first `count`.
template <class D>
HWY_INLINE void find_offsets(D d, const Turned source, int count, int rows, int* offsets,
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
    const auto width = hn::IfThenElseZero(hn::Lt(lane, all(count)), all(source.picture.size.width));
    const auto height = all(source.picture.size.height);
    const auto per_column = all(source.picture.per_column);
    const auto per_row = all(source.picture.per_row);
    const auto u_whole = all(whole_part(u.per_row));
    const auto u_fraction = all(fraction_of(u.per_row));
    const auto v_whole = all(whole_part(v.per_row));
    const auto v_fraction = all(fraction_of(v.per_row));
    const hn::RebindToSigned<D> ints;
    for (int y = 0; y < rows; ++y, offsets += hn::Lanes(d), masks += hn::Lanes(d)) {
        const auto inside = hn::VecFromMask(d, hn::And(hn::Lt(column, width), hn::Lt(row, height)));
        const auto offset = hn::Add(hn::Mul(column, per_column), hn::Mul(row, per_row));
        hn::StoreU(hn::BitCast(ints, hn::And(inside, offset)), ints, offsets);
        hn::StoreU(inside, d, masks);
        advance(d, column, column_fraction, u_whole, u_fraction);
        advance(d, row, row_fraction, v_whole, v_fraction);
    }
}

template <class Operation>
HWY_NOINLINE void draw(const Target target, const Turned& source, const Operation put) {
    // Gathering costs by the lane, and a wider strip would waste more of them outside the picture.
    constexpr std::size_t most = std::min<std::size_t>(widest, 8);
    const Pixel* corner = source.picture.corner;
    const RowsInside u(source.u, source.picture.size.width, most);
    const RowsInside v(source.v, source.picture.size.height, most);
    const auto row_after = [&](double y) {
        return static_cast<int>(std::clamp<double>(y + 1, 0, target.height));
    };
    alignas(64) std::array<int, side_of_square * most> offsets; // NOLINT(*-member-init)
    alignas(64) std::array<Pixel, side_of_square * most> masks; // NOLINT(*-member-init)
    each_strip<most>(target, [&](auto d, int x) HWY_ATTR {
        constexpr double slack = 0.001; // for the rounding of doubles
        const int top = row_after(std::max(u.after(x), v.after(x)) - slack);
        const int rows = row_after(std::min(u.before(x), v.before(x)) + slack) - top;
        if (rows <= 0) return;
        // All the offsets come first, so that no load waits for its own.
        find_offsets(d, {source.picture, source.u.from(x, top), source.v.from(x, top)},
                     target.width - x, rows, offsets.data(), masks.data());
        const int ahead = std::min(most_lanes, target.width - x - 1);
        for (std::ptrdiff_t y = 0; y < rows; ++y) {
            const std::size_t first = static_cast<std::size_t>(y) * hn::Lanes(d);
            Pixel* to = target.corner + (top + y) * target.stride + x;
            hwy::Prefetch(to + ahead);
            const auto pixels = gather<hn::MaxLanes(decltype(d)())>(d, corner, &offsets[first]);
            put(d, hn::And(hn::LoadU(d, &masks[first]), pixels), to);
        }
    });
}

template <class Source>
HWY_INLINE void paint_source(const Target& target, const Source& source, Coverage coverage,
                             const Paint& paint) {
    const bool selects =
        coverage != Coverage::soft && paint.blend == Blend::normal && paint.tint >> 24 == 255;
    if (!selects && paint.tint != ~Pixel{0} && paint.flash == 0 && paint.blend == Blend::normal)
        return draw(target, source, Fade{paint.tint});
    if (!paint.plain())
        return draw(target, source, Shade{paint.tint, paint.flash, paint.blend, selects});
    if (selects) return draw(target, source, Select());
    draw(target, source, Over());
}

// Draws an opaque picture together with up to three that come next and lie right on it, so that
// each pixel is stored once. Gives how many of those it took; with none, it has drawn nothing.
HWY_NOINLINE std::size_t draw_pile(const Target target, const Forwards bottom, Point shown_from,
                                   std::span<const Placed> pictures) {
    std::array<Forwards, 4> layers{bottom};
    std::size_t depth = 1;
    for (; depth < std::min(layers.size(), pictures.size()); ++depth) {
        const auto& [picture, at, flip_x, flip_y] = pictures[depth];
        if (at != pictures[0].at || picture == nullptr || flip_x || flip_y) break;
        const Pixels& above = picture->pixels();
        if (above.size != pictures[0].picture->size() || above.coverage == Coverage::soft) break;
        layers[depth] = {above.corner + std::ptrdiff_t{shown_from.y} * above.stride + shown_from.x,
                         above.stride};
    }
    if (depth == 2) cover(target, Piled<2>{{layers[0], layers[1]}}, Copy());
    // A picture that is laid on twice looks the same.
    if (depth > 2)
        cover(target, Piled<4>{{layers[0], layers[1], layers[2], layers[depth - 1]}}, Copy());
    return depth - 1;
}

} // namespace

void place_pictures(const Surface& surface, std::span<const Placed> pictures) {
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        const auto& [picture, at, flip_x, flip_y] = pictures[i];
        Area area;
        Block block;
        if (picture == nullptr ||
            !clip(surface, picture->pixels(), at, flip_x, flip_y, area, block))
            continue;
        Target target = surface.target(area);
        // Many at once are most often tiles, in rows.
        if (pictures.size() > 1) target.ahead = std::min(3 * area.width, target.room) - 1;
        const bool is_covered = i + 1 < pictures.size() && pictures[i + 1].at == at;
        if (is_covered && block.coverage == Coverage::opaque && !flip_x) {
            const Point shown_from = area.corner() + surface.camera - at;
            const std::size_t above =
                draw_pile(target, {block.corner, block.stride}, shown_from, pictures.subspan(i));
            i += above;
            if (above > 0) continue;
        }
        switch (block.coverage) {
        case Coverage::none: break;
        case Coverage::opaque: cover(target, block, Copy()); break;
        case Coverage::on_or_off: cover(target, block, Select()); break;
        case Coverage::soft: cover(target, block, Over()); break;
        }
    }
}
void paint_block(const Target& target, const Block& source, const Paint& paint) {
    paint_source(target, source, source.coverage, paint);
}
void paint_scaled(const Target& target, const Scaled& source, const Paint& paint) {
    paint_source(target, source, source.coverage, paint);
}
void paint_turned(const Target& target, const Turned& source, const Paint& paint) {
    paint_source(target, source, source.picture.coverage, paint);
}
void fill_pixels(const Target& target, Pixel color, Blend blend) {
    if (color == 0) return;
    if (blend == Blend::normal && color >> 24 == 255) return cover(target, Solid{color}, Copy());
    cover(target, Solid{color}, Mix{blend});
}

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::detail {

HWY_EXPORT(place_pictures);
HWY_EXPORT(paint_block);
HWY_EXPORT(paint_scaled);
HWY_EXPORT(paint_turned);
HWY_EXPORT(fill_pixels);

void draw_pictures(const Surface& surface, std::span<const Placed> pictures) {
    HWY_DYNAMIC_DISPATCH(place_pictures)(surface, pictures);
}
void paint_target(const Target& target, const Block& source, const Paint& paint) {
    HWY_DYNAMIC_DISPATCH(paint_block)(target, source, paint);
}
void paint_target(const Target& target, const Scaled& source, const Paint& paint) {
    HWY_DYNAMIC_DISPATCH(paint_scaled)(target, source, paint);
}
void paint_target(const Target& target, const Turned& source, const Paint& paint) {
    HWY_DYNAMIC_DISPATCH(paint_turned)(target, source, paint);
}
void fill_target(const Target& target, Pixel color, Blend blend) {
    HWY_DYNAMIC_DISPATCH(fill_pixels)(target, color, blend);
}

} // namespace troupe::detail
#endif
