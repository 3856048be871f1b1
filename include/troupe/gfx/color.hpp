#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace troupe {

/// A colour as an artist gives it: red, green and blue are not multiplied by alpha.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    constexpr bool operator==(const Color&) const = default;
    constexpr Color with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }

    /// From "#rrggbb", or "#aarrggbb" as Tiled has it. Empty for any other text.
    static std::optional<Color> from_hex(std::string_view text);

    TROUPE_FIELDS(r, g, b, a)
};

/// `rgb(0xff8000)` is orange.
constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex)};
}

inline constexpr Color white{255, 255, 255};
inline constexpr Color black{0, 0, 0};
inline constexpr Color transparent{0, 0, 0, 0};

/// A colour as an image holds it: red in the low byte, then green, blue and alpha, with the first
/// three multiplied by alpha.
using Pixel = std::uint32_t;

/// The product of two channels, with 255 as 1, rounded to nearest.
constexpr std::uint8_t multiply(unsigned a, unsigned b) {
    return static_cast<std::uint8_t>((a * b + 128) * 257 >> 16);
}

constexpr Color multiply(Color a, Color b) {
    return {multiply(a.r, b.r), multiply(a.g, b.g), multiply(a.b, b.b), multiply(a.a, b.a)};
}

constexpr Pixel to_pixel(Color c) {
    return Pixel{multiply(c.r, c.a)} | Pixel{multiply(c.g, c.a)} << 8 |
           Pixel{multiply(c.b, c.a)} << 16 | Pixel{c.a} << 24;
}

/// `to_pixel` of the result is the same pixel again.
constexpr Color to_color(Pixel pixel) {
    const unsigned alpha = pixel >> 24;
    if (alpha == 0) return transparent;
    const auto channel = [&](int shift) {
        const unsigned value = ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
        return static_cast<std::uint8_t>(value < 255 ? value : 255);
    };
    return {channel(0), channel(8), channel(16), static_cast<std::uint8_t>(alpha)};
}

} // namespace troupe
