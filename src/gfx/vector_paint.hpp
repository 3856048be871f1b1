// What becomes of a vector of pixels. Highway includes this once for each instruction set.
#include "gfx/kernels.hpp"

#if defined(TROUPE_VECTOR_PAINT) == defined(HWY_TARGET_TOGGLE)
#ifdef TROUPE_VECTOR_PAINT
#undef TROUPE_VECTOR_PAINT
#else
#define TROUPE_VECTOR_PAINT
#endif

#include <hwy/highway.h>

#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr std::size_t widest =
    std::min<std::size_t>(HWY_MAX_BYTES / sizeof(Pixel), most_lanes);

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

// Each operation gives what a source makes of the pixels under it. For all but `Copy`, a source of
// zero changes nothing.

struct Copy {
    template <class D, class V>
    HWY_INLINE V operator()(D /*d*/, V source, V /*under*/) const {
        return source;
    }
};

struct Select {
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V under) const {
        return hn::IfThenElse(hn::Eq(source, hn::Zero(d)), under, source);
    }
};

struct Over {
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V under) const {
        return sum(d, source, showing_through(d, source, under));
    }
};

struct Fade {
    Pixel tint;

    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V under) const {
        return Over()(d, product(d, source, hn::Set(d, tint)), under);
    }
};

struct Mix {
    Blend blend;

    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V under) const {
        return blended(d, source, under, blend);
    }
};

struct Shade {
    Pixel tint;
    Pixel flash;
    Blend blend;
    bool selects; // the result is opaque or nothing, and is blended normally

    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V under) const {
        V color = tint == ~Pixel{0} ? source : product(d, source, hn::Set(d, tint));
        if (flash != 0) {
            const V cover = hn::Set(d, flash);
            // What shows of the cover through the inverse is the cover at the colour's alpha.
            const V flashed =
                sum(d, showing_through(d, cover, color), showing_through(d, hn::Not(color), cover));
            const V alpha = hn::Set(d, 0xff000000);
            color = hn::Or(hn::AndNot(alpha, flashed), hn::And(alpha, color));
        }
        return selects ? Select()(d, color, under) : blended(d, color, under, blend);
    }
};

template <class D, class Operation, class V>
HWY_INLINE void put(D d, const Operation operation, V source, Pixel* target) {
#if HWY_TARGET <= HWY_AVX3 // only there is a masked store quicker than a load and a store
    // For a vector of one lane, Highway's would store the other three too.
    if constexpr (std::is_same_v<Operation, Select> && hn::MaxLanes(D()) > 1)
        return hn::BlendedStore(source, hn::Ne(source, hn::Zero(d)), d, target);
#endif
    hn::StoreU(operation(d, source, hn::LoadU(d, target)), d, target);
}

/// Calls `draw` with the cheapest operation that applies the paint to a source of that coverage.
template <class Draw>
HWY_INLINE void with_operation(const Paint& paint, Coverage coverage, Draw draw) {
    const bool selects =
        coverage != Coverage::soft && paint.blend == Blend::normal && paint.tint >> 24 == 255;
    if (!selects && paint.tint != ~Pixel{0} && paint.flash == 0 && paint.blend == Blend::normal)
        return draw(Fade{paint.tint});
    if (!paint.plain()) return draw(Shade{paint.tint, paint.flash, paint.blend, selects});
    if (selects) return draw(Select());
    draw(Over());
}

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
