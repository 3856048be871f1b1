#pragma once

#include <troupe/gfx/picture.hpp>
#include <troupe/gfx/style.hpp>

#include <algorithm>

// What becomes of one pixel, in plain code. The SIMD kernels must give the same bits.
namespace troupe::detail {

/// The colour part of a Style.
struct Paint {
    const Palette* palette = nullptr;
    Pixel tint = ~Pixel{0}; // a factor for each channel, with the style's alpha in all four
    Pixel flash = 0;
    Blend blend = Blend::normal;

    bool plain() const {
        return palette == nullptr && tint == ~Pixel{0} && flash == 0 && blend == Blend::normal;
    }
};

inline Paint paint_of(const Style& style) {
    if (style.alpha == 1 && style.tint == white && style.flash.a == 0)
        return {.palette = style.palette, .blend = style.blend};
    const auto alpha = static_cast<unsigned>(std::clamp(rounded(style.alpha * 255), 0, 255));
    return {style.palette, to_pixel(style.tint.with_alpha(multiply(style.tint.a, alpha))),
            to_pixel(style.flash), style.blend};
}

template <class Combine>
constexpr Pixel each_channel(Pixel a, Pixel b, Combine combine) {
    Pixel result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        result |= std::min<Pixel>(combine(a >> shift & 255, b >> shift & 255), 255) << shift;
    }
    return result;
}

constexpr Pixel product(Pixel a, Pixel b) {
    return each_channel(a, b, [](unsigned p, unsigned q) { return multiply(p, q); });
}
constexpr Pixel sum(Pixel a, Pixel b) {
    return each_channel(a, b, [](unsigned p, unsigned q) { return p + q; });
}
constexpr Pixel alpha_of(Pixel packed) { return (packed >> 24) * 0x01010101; }

constexpr Pixel shaded(Pixel packed, const Paint& paint) {
    const Pixel tinted = product(packed, paint.tint);
    if (paint.flash == 0) return tinted;
    const Pixel flashed =
        sum(product(tinted, ~alpha_of(paint.flash)), product(paint.flash, alpha_of(tinted)));
    return (flashed & 0xffffff) | (tinted & 0xff000000);
}

constexpr Pixel blended(Pixel source, Pixel under, Blend blend) {
    const Pixel showing = product(under, ~alpha_of(source));
    switch (blend) {
    case Blend::normal: return sum(source, showing);
    case Blend::add: return sum(source, under);
    case Blend::erase: return showing;
    case Blend::multiply: break;
    }
    return sum(product(source, sum(under, ~alpha_of(under))), showing);
}

} // namespace troupe::detail
