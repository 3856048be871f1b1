#include "gfx/light_kernels.hpp"

#include "gfx/kernels.hpp"

#include <bit>
#include <cstring>
#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/light_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {
namespace light_lanes {

namespace hn = hwy::HWY_NAMESPACE;

using Ints = hn::CappedTag<int, most_lanes>;
using IntVector = hn::Vec<Ints>;

// A share in 256ths of a colour, added to the pixels there.
HWY_INLINE void add_share(IntVector share, Pixel color, Pixel* to) {
    const hn::RebindToUnsigned<Ints> d;
    const auto part = [&](Pixel channels) HWY_ATTR {
        const auto product = hn::Mul(hn::BitCast(d, share), hn::Set(d, color & channels));
        const auto nearest = hn::Add(product, hn::Set(d, 0x808080 & channels));
        return hn::And(hn::ShiftRight<8>(nearest), hn::Set(d, channels));
    };
    const auto light = hn::Or(part(0xff00ff), part(0x00ff00));
#if HWY_TARGET == HWY_SCALAR
    *to = detail::sum(*to, hn::GetLane(light));
#else
    const hn::Repartition<std::uint8_t, Ints> bytes;
    const auto under = hn::BitCast(bytes, hn::LoadU(d, to));
    hn::StoreU(hn::BitCast(d, hn::SaturatedAdd(under, hn::BitCast(bytes, light))), d, to);
#endif
}

// In 256ths.
HWY_INLINE IntVector inside_cone(const LampRows& lamp, IntVector columns, int y) {
    const Ints d;
    const auto inside = [&](const LampRows::Edge& edge) HWY_ATTR {
        return hn::Add(hn::Set(d, edge.start + y * edge.per_row),
                       hn::Mul(columns, hn::Set(d, edge.per_column)));
    };
    const auto& [left, right, back] = lamp.edges;
    const auto depth = lamp.cone == LampRows::Cone::wide
                           ? hn::Max(inside(left), inside(right))
                           : hn::Min(hn::Min(inside(left), inside(right)), inside(back));
    return hn::Min(hn::Max(hn::ShiftRight<8>(depth), hn::Zero(d)), hn::Set(d, 256));
}

// In 256ths. The curve keeps the face of a wall bright, and fades further in.
HWY_INLINE IntVector let_through(const std::uint8_t* mask) {
    const Ints d;
    const auto lost = hn::Sub(hn::Set(d, 255),
                              hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, Ints>(), mask)));
    const auto whole = hn::Add(lost, hn::ShiftRight<7>(lost));
    return hn::Sub(hn::Set(d, 256), hn::ShiftRight<8>(hn::Mul(whole, whole)));
}

template <class D>
HWY_INLINE void light_channels(D d, std::uint8_t* row, const std::uint8_t* light,
                               const std::uint8_t* glow) {
    const hn::Rebind<std::uint8_t, D> bytes;
    const auto color = hn::PromoteTo(d, hn::LoadU(bytes, row));
    const auto factor = hn::PromoteTo(d, hn::LoadU(bytes, light));
    auto lit = hn::Add(hn::Mul(color, factor), hn::Set(d, full_light / 2));
    if (glow != nullptr) {
        const auto glowing = hn::Min(color, hn::PromoteTo(d, hn::LoadU(bytes, glow)));
        lit = hn::Add(lit, hn::Mul(glowing, hn::SaturatedSub(hn::Set(d, full_light), factor)));
    }
    const auto whole = hn::BitCast(hn::RebindToSigned<D>(), hn::ShiftRight<7>(lit));
    hn::StoreU(hn::DemoteTo(bytes, whole), bytes, row);
}

using Bytes = hn::CappedTag<std::uint8_t, ShadowPlanes::line>;

// A lane for each bit of a plane from that one on.
HWY_INLINE auto bits_from(const std::uint8_t* plane, int bit) {
#if HWY_TARGET == HWY_SCALAR
    return hn::FirstN(Bytes(), plane[bit / 8] >> bit % 8 & 1);
#else
    return hn::LoadMaskBits(Bytes(), plane + static_cast<unsigned>(bit) / 8);
#endif
}

// Adds to `from` the walls beside it, in those vectors, and flips the bits of `tally` that were not
// in it yet. False if there were none to add.
HWY_INLINE bool spread(const ShadowPlanes planes, std::span<const int> vectors,
                       const std::uint8_t* from, std::uint8_t* to, std::uint8_t* tally) {
    const Bytes d;
    auto added = hn::Zero(d);
    for (const int at : vectors) {
        const auto moved = [&](int by) HWY_ATTR { return hn::LoadU(d, from + at + by); };
        const auto was = moved(0);
        const auto left = hn::Or(hn::Add(was, was), hn::ShiftRight<7>(moved(-1)));
        const auto right = hn::Or(hn::ShiftRight<1>(was), hn::ShiftLeft<7>(moved(1)));
        const auto near =
            hn::Or(hn::Or(left, right), hn::Or(moved(-planes.row_bytes), moved(planes.row_bytes)));
        const auto waiting = hn::AndNot(was, hn::Load(d, planes.walls + at));
        hn::Store(hn::OrAnd(was, near, waiting), d, to + at);
        hn::Store(hn::Xor(hn::Load(d, tally + at), waiting), d, tally + at);
        added = hn::OrAnd(added, near, waiting);
    }
    return !hn::AllTrue(d, hn::Eq(added, hn::Zero(d)));
}

// Takes that much from the light of each pixel in those vectors that has its bit set.
HWY_INLINE void subtract(std::span<const int> vectors, const std::uint8_t* plane, int amount,
                         std::uint8_t* light) {
    const Bytes d;
    const auto lost = hn::Set(d, static_cast<std::uint8_t>(amount));
    for (const int at : vectors) {
        for (int i = 0; i < 8; ++i) {
            const int bit = 8 * at + i * static_cast<int>(hn::Lanes(d));
            const auto own = hn::IfThenElseZero(bits_from(plane, bit), lost);
            hn::Store(hn::SaturatedSub(hn::Load(d, light + bit), own), d, light + bit);
        }
    }
}

} // namespace light_lanes

// A breadth-first search, with a bit for each pixel. Each counts the steps that it waits in a Gray
// code, so that a step changes only one plane of the count.
void soak_planes(const ShadowPlanes& given, int loss, std::uint8_t* light, int* work) {
    using namespace light_lanes;
    const Bytes d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const ShadowPlanes planes = given; // or else a store to a byte could be one to it
    std::size_t count = 0;
    for (int at = 0; at < planes.bytes; at += lanes) {
        work[count] = at;
        count += hn::AllTrue(d, hn::Eq(hn::Load(d, planes.walls + at), hn::Zero(d))) ? 0 : 1;
    }
    const std::span with_walls(work, count);

    std::uint8_t* reached = planes.lit;
    std::uint8_t* next = planes.spare;
    std::memcpy(next, reached, planes.bytes);
    const auto tally = [&](int digit) { return planes.spare + (digit + 1) * planes.apart; };
    unsigned steps = 0;
    while (static_cast<int>(steps + 1) * loss < 255 &&
           spread(planes, with_walls, reached, next, tally(std::countr_zero(steps + 1)))) {
        std::swap(reached, next);
        ++steps;
    }

    for (int bit = 0; bit < 8 * planes.bytes; bit += lanes)
        hn::Store(hn::VecFromMask(d, bits_from(reached, bit)), d, light + bit);
    const auto digits = static_cast<int>(std::bit_width(steps));
    for (int digit = digits - 1; digit >= 0; --digit) {
        std::uint8_t* plane = tally(digit);
        const std::uint8_t* higher = tally(digit + 1); // it is in binary by now
        for (const int at : with_walls)
            hn::Store(hn::Xor(hn::Load(d, plane + at), hn::Load(d, higher + at)), d, plane + at);
        subtract(with_walls, plane, loss << digit, light);
    }
}

void add_lamp_rows(const LampRows& given) {
    using namespace light_lanes;
    const Ints d;
    const LampRows lamp = given; // or else a store to a pixel could be one to it
    const auto lanes = hn::Iota(d, 0);
    const int per_band = lamp.bands > 0 ? (light_unit + lamp.bands - 1) / lamp.bands : 0;
    for (int y = 0; y < lamp.height; ++y) {
        const auto within = hn::Set(d, light_unit - lamp.down[y]);
        // The processor does not foresee rows as short as these.
        const Pixel* soon = lamp.corner + std::min(y + 3, lamp.height - 1) * lamp.stride;
        for (int x = 0; x < lamp.width; x += static_cast<int>(hn::Lanes(d))) {
            hwy::Prefetch(soon + x);
            const auto near = hn::Max(hn::Sub(within, hn::LoadU(d, lamp.across + x)), hn::Zero(d));
            auto light = hn::ShiftRight<15>(hn::Mul(near, near));
            if (lamp.mask != nullptr) {
                const auto clear = let_through(lamp.mask + y * lamp.mask_stride + x);
                light = hn::ShiftRight<8>(hn::Mul(light, clear));
            }
            if (lamp.cone != LampRows::Cone::none) {
                const auto inside = inside_cone(lamp, hn::Add(lanes, hn::Set(d, x)), y);
                light = hn::ShiftRight<8>(hn::Mul(light, inside));
            }
            if (lamp.bands > 0) {
                const auto raised = hn::Add(hn::Mul(light, hn::Set(d, lamp.bands)),
                                            hn::LoadU(d, lamp.thresholds[y & 3].data() + (x & 3)));
                light = hn::Mul(hn::ShiftRight<15>(raised), hn::Set(d, per_band));
            }
            add_share(hn::ShiftRight<7>(light), lamp.color, lamp.corner + y * lamp.stride + x);
        }
    }
}

void light_pixels(Pixel* row, int count, const Pixel* light, const Pixel* glow) {
    using namespace light_lanes;
    const auto step = [=](auto d, std::size_t at) HWY_ATTR {
        light_channels(d, reinterpret_cast<std::uint8_t*>(row) + at,
                       reinterpret_cast<const std::uint8_t*>(light) + at,
                       glow != nullptr ? reinterpret_cast<const std::uint8_t*>(glow) + at
                                       : nullptr);
    };
    const hn::ScalableTag<std::uint16_t> wide;
    const hn::CappedTag<std::uint16_t, 4> narrow;
    const std::size_t end = sizeof(Pixel) * static_cast<std::size_t>(count);
    std::size_t at = 0;
    for (; at + hn::Lanes(wide) <= end; at += hn::Lanes(wide)) step(wide, at);
    for (; at < end; at += hn::Lanes(narrow)) step(narrow, at);
}

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::detail {

HWY_EXPORT(soak_planes);
HWY_EXPORT(add_lamp_rows);
HWY_EXPORT(light_pixels);

void soak_walls(const ShadowPlanes& planes, int loss, std::uint8_t* light, int* work) {
    HWY_DYNAMIC_DISPATCH(soak_planes)(planes, loss, light, work);
}
void add_lamp(const LampRows& lamp) { HWY_DYNAMIC_DISPATCH(add_lamp_rows)(lamp); }
void light_row(Pixel* row, int count, const Pixel* light, const Pixel* glow) {
    HWY_DYNAMIC_DISPATCH(light_pixels)(row, count, light, glow);
}

} // namespace troupe::detail
#endif
