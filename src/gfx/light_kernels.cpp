#include "gfx/light_kernels.hpp"

#include "gfx/kernels.hpp"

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

} // namespace light_lanes

// It runs until nothing changes, so neither the order nor the width of a vector shows in the
// result.
void soak_mask(const ShadowMask& mask, int* work) {
    using namespace light_lanes;
    const hn::CappedTag<std::uint8_t, ShadowMask::line> d;
    const auto [light, loss, stride, height] = mask;
    int count = 0;
    // Every other row, so that no vector waits for the one before it.
    for (int x = 0; x < stride; x += static_cast<int>(hn::Lanes(d))) {
        for (const int first : {0, 1}) {
            for (int at = first * stride + x; at < height * stride; at += 2 * stride) {
                const auto open = hn::Eq(hn::Load(d, loss + at), hn::Set(d, ShadowMask::open));
                hn::Store(hn::IfThenElseZero(open, hn::Load(d, light + at)), d, light + at);
                work[count] = at;
                count += hn::AllTrue(d, open) ? 0 : 1;
            }
        }
    }
    for (bool settled = false; !settled;) {
        auto changes = hn::Zero(d);
        for (int i = 0; i < count; ++i) {
            std::uint8_t* at = light + work[i];
            const auto near = hn::Max(hn::Max(hn::Load(d, at - stride), hn::Load(d, at + stride)),
                                      hn::Max(hn::LoadU(d, at - 1), hn::LoadU(d, at + 1)));
            const auto was = hn::Load(d, at);
            const auto now = hn::Max(was, hn::SaturatedSub(near, hn::Load(d, loss + work[i])));
            hn::Store(now, d, at);
            changes = hn::Or(changes, hn::Xor(was, now));
        }
        settled = hn::AllTrue(d, hn::Eq(changes, hn::Zero(d)));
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

HWY_EXPORT(soak_mask);
HWY_EXPORT(add_lamp_rows);
HWY_EXPORT(light_pixels);

void soak_walls(const ShadowMask& mask, int* work) { HWY_DYNAMIC_DISPATCH(soak_mask)(mask, work); }
void add_lamp(const LampRows& lamp) { HWY_DYNAMIC_DISPATCH(add_lamp_rows)(lamp); }
void light_row(Pixel* row, int count, const Pixel* light, const Pixel* glow) {
    HWY_DYNAMIC_DISPATCH(light_pixels)(row, count, light, glow);
}

} // namespace troupe::detail
#endif
