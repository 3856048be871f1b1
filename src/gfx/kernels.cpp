#include "gfx/kernels.hpp"

#include <cstdlib>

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

// Each reader gives the vector for a column and row of the target.

struct Forwards {
    const Pixel* left;
    std::ptrdiff_t stride;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y) const {
        return hn::LoadU(d, left + y * stride + x);
    }
};

struct Backwards {
    const Pixel* right;
    std::ptrdiff_t stride;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y) const {
        const auto pixels = hn::LoadU(d, right + y * stride - x - hn::Lanes(d));
        if constexpr (hn::MaxLanes(D()) > 1) return hn::Reverse(d, pixels);
        return pixels;
    }
};

struct Solid {
    Pixel color;

    template <class D>
    HWY_INLINE auto operator()(D d, int /*x*/, std::ptrdiff_t /*y*/) const {
        return hn::Set(d, color);
    }
};

// Covers the columns from `first` on with vectors of at most `Most` pixels, and leaves the rest to
// narrower ones. All is passed by value, or else a store to a pixel could be one to an argument.
template <std::size_t Most = widest, class Reader, class Operation>
HWY_INLINE void cover(const Target target, const Reader read, const Operation put, int first) {
    const hn::CappedTag<Pixel, Most> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int end =
        target.width - static_cast<int>(static_cast<unsigned>(target.width - first) % hn::Lanes(d));
    const auto each_row = [&](int last) HWY_ATTR {
        for (std::ptrdiff_t y = 0; y < target.height; ++y) {
            Pixel* row = target.corner + y * target.stride;
            if constexpr (Most == widest) hwy::Prefetch(row + target.ahead);
            for (int x = first; x < last; x += lanes) put(d, read(d, x, y), row + x);
        }
    };
    // Most tiles and sprites are one or two vectors wide, and then the inner loop is half the cost.
    if (end - first == lanes) {
        each_row(first + lanes);
    } else if (Most == widest && lanes == 8 && end - first == 2 * lanes) {
        each_row(first + 2 * lanes);
    } else if (end > first) {
        if constexpr (Most == widest || Most == 1) each_row(end);
    }
    if constexpr (Most > 1) {
        if (end < target.width) cover<(Most > 4 ? Most / 2 : 1)>(target, read, put, end);
    }
}

template <class Operation>
HWY_INLINE void cover(const Target target, const Block source, const Operation put) {
    if (!source.mirrored) return cover(target, Forwards{source.corner, source.stride}, put, 0);
    cover(target, Backwards{source.corner + target.width, source.stride}, put, 0);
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

// Highway's own reads all four lanes of a vector that has only one.
template <class D, class Offsets>
HWY_INLINE auto gather(D d, const Pixel* from, Offsets offsets) {
    if constexpr (hn::MaxLanes(D()) == 1) {
        return hn::LoadU(d, from + hn::GetLane(offsets));
    } else {
        return hn::GatherIndex(d, from, offsets);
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
    each_row([&](const Pixel* from) HWY_ATTR { return gather(d, from, offsets); });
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

template <class D, class Operation>
HWY_INLINE void draw_strip(D d, const Target target, int x, const Turned source,
                           const Operation put) {
    const auto all = [&](auto value) HWY_ATTR { return hn::Set(d, static_cast<Pixel>(value)); };
    const Gradient u = source.u.from(x, 0);
    const Gradient v = source.v.from(x, 0);
    auto column = all(whole_part(u.start));
    auto column_fraction = all(fraction_of(u.start));
    auto row = all(whole_part(v.start));
    auto row_fraction = all(fraction_of(v.start));
    const auto lane = hn::Iota(d, 0);
    advance(d, column, column_fraction, hn::Mul(lane, all(whole_part(u.per_column))),
            hn::Mul(lane, all(fraction_of(u.per_column))));
    advance(d, row, row_fraction, hn::Mul(lane, all(whole_part(v.per_column))),
            hn::Mul(lane, all(fraction_of(v.per_column))));

    const Flipped picture = source.picture;
    const auto width =
        hn::IfThenElseZero(hn::Lt(lane, all(target.width - x)), all(picture.size.width));
    for (std::ptrdiff_t y = 0; y < target.height; ++y) {
        const auto inside = hn::And(hn::Lt(column, width), hn::Lt(row, all(picture.size.height)));
        if (!hn::AllFalse(d, inside)) {
            const auto offsets =
                hn::IfThenElseZero(inside, hn::Add(hn::Mul(column, all(picture.per_column)),
                                                   hn::Mul(row, all(picture.per_row))));
            const auto pixels =
                gather(d, picture.corner, hn::BitCast(hn::RebindToSigned<D>(), offsets));
            put(d, hn::IfThenElseZero(inside, pixels), target.corner + y * target.stride + x);
        }
        advance(d, column, column_fraction, all(whole_part(u.per_row)),
                all(fraction_of(u.per_row)));
        advance(d, row, row_fraction, all(whole_part(v.per_row)), all(fraction_of(v.per_row)));
    }
}

template <class Operation>
HWY_NOINLINE void draw(const Target& target, const Turned& source, const Operation put) {
    // A gather costs by the lane, and a wider one would waste more of them outside the picture.
    each_strip<std::min<std::size_t>(widest, 8)>(
        target, [&](auto d, int x) HWY_ATTR { draw_strip(d, target, x, source, put); });
}

template <class Source>
HWY_INLINE void paint_source(const Target& target, const Source& source, Coverage coverage,
                             const Paint& paint) {
    const bool selects =
        coverage != Coverage::soft && paint.blend == Blend::normal && paint.tint >> 24 == 255;
    if (!paint.plain())
        return draw(target, source, Shade{paint.tint, paint.flash, paint.blend, selects});
    if (selects) return draw(target, source, Select());
    draw(target, source, Over());
}

} // namespace

void place_pictures(const Surface& surface, std::span<const Placed> pictures) {
    for (const auto& [picture, at, flip_x, flip_y] : pictures) {
        Area area;
        Block block;
        if (picture == nullptr ||
            !clip(surface, picture->pixels(), at, flip_x, flip_y, area, block))
            continue;
        Target target = surface.target(area);
        // Many at once are most often tiles, in rows.
        if (pictures.size() > 1) target.ahead = std::min(3 * area.width, target.room) - 1;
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
    if (blend == Blend::normal && color >> 24 == 255) return cover(target, Solid{color}, Copy(), 0);
    cover(target, Solid{color}, Mix{blend}, 0);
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
