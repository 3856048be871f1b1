#include "gfx/kernels.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/kernels.cpp"
#include <hwy/foreach_target.h>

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

// Each operation puts one vector of the source on the target.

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
        hn::BlendedStore(source, inked, d, target);
#else
        hn::StoreU(hn::IfThenElse(inked, source, hn::LoadU(d, target)), d, target);
#endif
    }
};

struct Over {
    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        hn::StoreU(sum(d, source, showing_through(d, source, hn::LoadU(d, target))), d, target);
    }
};

struct Shade {
    Pixel tint;
    Pixel flash;
    Blend blend;

    template <class D, class V>
    HWY_INLINE void operator()(D d, V source, Pixel* target) const {
        V color = product(d, source, hn::Set(d, tint));
        if (flash != 0) {
            const V cover = hn::Set(d, flash);
            const V flashed =
                sum(d, showing_through(d, cover, color), product(d, cover, alpha_of(d, color)));
            const V alpha = hn::Set(d, 0xff000000);
            color = hn::Or(hn::AndNot(alpha, flashed), hn::And(alpha, color));
        }
        hn::StoreU(blended(d, color, hn::LoadU(d, target), blend), d, target);
    }
};

struct Fill {
    Pixel color;
    Blend blend;

    template <class D, class V>
    HWY_INLINE void operator()(D d, V /*source*/, Pixel* target) const {
        hn::StoreU(blended(d, hn::Set(d, color), hn::LoadU(d, target), blend), d, target);
    }
};

// Covers the columns from `first` on with vectors of at most `Most` pixels, and leaves the rest to
// narrower ones. So no pixel outside the block is ever read or written.
template <std::size_t Most, bool Mirrored, class Operation>
HWY_INLINE void cover(const Block& block, int first, const Operation operation) {
    const hn::CappedTag<Pixel, Most> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int width = block.width;
    const int end = width - static_cast<int>(static_cast<unsigned>(width - first) % hn::Lanes(d));
    const auto column = [&](const Pixel* from, Pixel* to, int x) HWY_ATTR {
        auto source = hn::LoadU(d, Mirrored ? from + (width - x - lanes) : from + x);
        if constexpr (Mirrored && Most > 1) source = hn::Reverse(d, source);
        operation(d, source, to + x);
    };
    const auto each_row = [&](auto row) HWY_ATTR {
        // Field by field into locals: a store to a pixel could otherwise be one to the block.
        const Pixel* from = block.source;
        Pixel* to = block.target;
        const std::ptrdiff_t from_stride = block.source_stride;
        const std::ptrdiff_t to_stride = block.target_stride;
        for (std::ptrdiff_t y = 0, height = block.height; y < height; ++y) {
            row(from + y * from_stride, to + y * to_stride);
        }
    };
    // Most tiles and sprites are one or two vectors wide, and then the inner loop is half the cost.
    if (end - first == lanes) {
        each_row([&](const Pixel* from, Pixel* to) HWY_ATTR { column(from, to, first); });
    } else if (Most == 8 && end - first == 2 * lanes) {
        each_row([&](const Pixel* from, Pixel* to) HWY_ATTR {
            column(from, to, first);
            column(from, to, first + lanes);
        });
    } else if (end > first) {
        each_row([&](const Pixel* from, Pixel* to) HWY_ATTR {
            for (int x = first; x < end; x += lanes) column(from, to, x);
        });
    }
    if constexpr (Most > 1) {
        if (end < width) cover<(Most > 4 ? Most / 2 : 1), Mirrored>(block, end, operation);
    }
}

template <class Operation>
HWY_INLINE void cover(const Block& block, Operation operation) {
    constexpr std::size_t widest = std::min<std::size_t>(HWY_MAX_BYTES / sizeof(Pixel), 16);
    if (block.mirrored) {
        cover<widest, true>(block, 0, operation);
    } else {
        cover<widest, false>(block, 0, operation);
    }
}

} // namespace

void place_pictures(const Surface& surface, std::span<const Placed> pictures) {
    for (const auto& [picture, at, flip_x, flip_y] : pictures) {
        Block block;
        if (picture == nullptr || !clip(surface, picture->pixels(), at, flip_x, flip_y, block))
            continue;
        switch (picture->coverage()) {
        case Coverage::none: break;
        case Coverage::opaque: cover(block, Copy()); break;
        case Coverage::on_or_off: cover(block, Select()); break;
        case Coverage::soft: cover(block, Over()); break;
        }
    }
}
void shade_pixels(const Block& block, const Paint& paint) {
    cover(block, Shade{paint.tint, paint.flash, paint.blend});
}
void fill_pixels(const Block& block, Pixel color, Blend blend) { cover(block, Fill{color, blend}); }

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::detail {

HWY_EXPORT(place_pictures);
HWY_EXPORT(shade_pixels);
HWY_EXPORT(fill_pixels);

void draw_pictures(const Surface& surface, std::span<const Placed> pictures) {
    HWY_DYNAMIC_DISPATCH(place_pictures)(surface, pictures);
}

void paint_block(const Block& block, const Paint& paint) {
    HWY_DYNAMIC_DISPATCH(shade_pixels)(block, paint);
}

void fill_block(const Block& block, Pixel color, Blend blend) {
    Block over_itself = block; // the loops read a source, and this operation ignores it
    over_itself.source = block.target;
    over_itself.source_stride = block.target_stride;
    HWY_DYNAMIC_DISPATCH(fill_pixels)(over_itself, color, blend);
}

} // namespace troupe::detail
#endif
