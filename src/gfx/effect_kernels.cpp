#include "gfx/effect_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/effect_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {
namespace effect_lanes {

namespace hn = hwy::HWY_NAMESPACE;

// Calls `step(d, index)` along `count` lanes: in whole vectors, and then `Few` at a time.
template <class Lane, std::size_t Few, class Step>
HWY_INLINE void along(int count, Step step) {
    const hn::ScalableTag<Lane> wide;
    const hn::CappedTag<Lane, Few> narrow;
    const auto end = static_cast<std::size_t>(count);
    std::size_t at = 0;
    for (; at + hn::Lanes(wide) <= end; at += hn::Lanes(wide)) step(wide, at);
    for (; at < end; at += hn::Lanes(narrow)) step(narrow, at);
}

HWY_INLINE const std::uint8_t* bytes(const Pixel* pixels) {
    return reinterpret_cast<const std::uint8_t*>(pixels);
}
HWY_INLINE std::uint8_t* bytes(Pixel* pixels) { return reinterpret_cast<std::uint8_t*>(pixels); }

template <class D, class V>
HWY_INLINE V looked_up(D d, V colors, const Pixel* table, Pixel amount) {
    const auto all = [&](Pixel value) HWY_ATTR { return hn::Set(d, value); };
    const V index = hn::Or(hn::Or(hn::And(hn::ShiftRight<2>(colors), all(63)),
                                  hn::And(hn::ShiftRight<4>(colors), all(63 << 6))),
                           hn::And(hn::ShiftRight<6>(colors), all(63 << 12)));
    V found;
    if constexpr (hn::MaxLanes(D()) == 1) { // Highway's gather would read four lanes
        found = all(table[hn::GetLane(index)]);
    } else {
        found = hn::GatherIndex(d, table, hn::BitCast(hn::RebindToSigned<D>(), index));
    }
    if (amount == 256) return found;
    const auto mix = [&](V from, V to) HWY_ATTR {
        return hn::Add(hn::Mul(hn::And(from, all(0xff00ff)), all(256 - amount)),
                       hn::Mul(hn::And(to, all(0xff00ff)), all(amount)));
    };
    return hn::Or(
        hn::And(hn::ShiftRight<8>(mix(colors, found)), all(0xff00ff)),
        hn::And(mix(hn::ShiftRight<8>(colors), hn::ShiftRight<8>(found)), all(0xff00ff00)));
}

// The table is of colours that are not multiplied by alpha.
HWY_NOINLINE Pixel see_through_looked_up(Pixel pixel, const Pixel* table, Pixel amount) {
    const hn::CappedTag<Pixel, 1> one;
    const Color color = to_color(pixel);
    const Pixel found =
        hn::GetLane(looked_up(one, hn::Set(one, to_pixel(color.with_alpha(255))), table, amount));
    return to_pixel(to_color(found).with_alpha(color.a));
}

} // namespace effect_lanes

void smooth_pixels(Pixel* row, int count, const Pixel* before, const Pixel* middle,
                   const Pixel* after) {
    using namespace effect_lanes;
    along<std::uint8_t, 4>(4 * count, [=](auto d, std::size_t at) HWY_ATTR {
        const auto sides =
            hn::AverageRound(hn::LoadU(d, bytes(before) + at), hn::LoadU(d, bytes(after) + at));
        // The second average rounds down, or each pass would brighten the picture.
        const auto inverse =
            hn::AverageRound(hn::Not(sides), hn::Not(hn::LoadU(d, bytes(middle) + at)));
        hn::StoreU(hn::Not(inverse), d, bytes(row) + at);
    });
}

void add_excess_to_pixels(Pixel* row, int count, const Pixel* source, int floor, int gain) {
    using namespace effect_lanes;
    along<std::uint16_t, 4>(4 * count, [=](auto d, std::size_t at) HWY_ATTR {
        const hn::Rebind<std::uint8_t, decltype(d)> narrow;
        const auto excess = hn::SaturatedSub(hn::LoadU(narrow, bytes(source) + at),
                                             hn::Set(narrow, static_cast<std::uint8_t>(floor)));
        const auto gained = hn::MulHigh(hn::ShiftLeft<8>(hn::PromoteTo(d, excess)),
                                        hn::Set(d, static_cast<std::uint16_t>(gain)));
        const auto added =
            hn::DemoteTo(narrow, hn::BitCast(hn::RebindToSigned<decltype(d)>(), gained));
        hn::StoreU(hn::SaturatedAdd(hn::LoadU(narrow, bytes(row) + at), added), narrow,
                   bytes(row) + at);
    });
}

void look_up_pixels(Pixel* row, int count, const Pixel* table, int amount) {
    using namespace effect_lanes;
    const auto share = static_cast<Pixel>(amount);
    along<Pixel, 1>(count, [=](auto d, std::size_t at) HWY_ATTR {
        const auto pixels = hn::LoadU(d, row + at);
        const auto opaque = hn::Eq(hn::ShiftRight<24>(pixels), hn::Set(d, 255));
        hn::StoreU(hn::IfThenElse(opaque, looked_up(d, pixels, table, share), pixels), d, row + at);
        if (hn::AllTrue(d, hn::Or(opaque, hn::Eq(pixels, hn::Zero(d))))) return;
        for (std::size_t x = at; x < at + hn::Lanes(d); ++x) {
            if (row[x] >> 24 != 255) row[x] = see_through_looked_up(row[x], table, share);
        }
    });
}

void outline_pixels(Pixel* row, int count, const Pixel* above, const Pixel* middle,
                    const Pixel* below, Pixel background, Pixel color) {
    using namespace effect_lanes;
    along<Pixel, 1>(count, [=](auto d, std::size_t at) HWY_ATTR {
        const auto blank = [&](const Pixel* from) HWY_ATTR {
            return hn::Eq(hn::LoadU(d, from + at), hn::Set(d, background));
        };
        const auto alone = hn::And(hn::And(blank(above), blank(below)),
                                   hn::And(blank(middle - 1), blank(middle + 1)));
        hn::StoreU(hn::IfThenElse(hn::AndNot(alone, blank(middle)), hn::Set(d, color),
                                  hn::LoadU(d, middle + at)),
                   d, row + at);
    });
}

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::detail {

HWY_EXPORT(smooth_pixels);
HWY_EXPORT(add_excess_to_pixels);
HWY_EXPORT(look_up_pixels);
HWY_EXPORT(outline_pixels);

void smooth_row(Pixel* row, int count, const Pixel* before, const Pixel* middle,
                const Pixel* after) {
    HWY_DYNAMIC_DISPATCH(smooth_pixels)(row, count, before, middle, after);
}
void add_excess_to_row(Pixel* row, int count, const Pixel* source, int floor, int gain) {
    HWY_DYNAMIC_DISPATCH(add_excess_to_pixels)(row, count, source, floor, gain);
}
void look_up_row(Pixel* row, int count, const Pixel* table, int amount) {
    HWY_DYNAMIC_DISPATCH(look_up_pixels)(row, count, table, amount);
}
void outline_row(Pixel* row, int count, const Pixel* above, const Pixel* middle, const Pixel* below,
                 Pixel background, Pixel color) {
    HWY_DYNAMIC_DISPATCH(outline_pixels)(row, count, above, middle, below, background, color);
}

} // namespace troupe::detail
#endif
