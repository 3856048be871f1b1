#pragma once

#include <troupe/core/geometry.hpp>
#include <troupe/gfx/color.hpp>

#include <vector>

namespace troupe {

/// The diagonal flip swaps x and y, and is done first.
struct Flip {
    bool x = false;
    bool y = false;
    bool diagonal = false;

    constexpr bool operator==(const Flip&) const = default;

    TROUPE_FIELDS(x, y, diagonal)
};

enum class Blend : std::uint8_t {
    normal,
    add,      ///< light, fire
    multiply, ///< shade
    erase,    ///< takes its alpha away: a light in a sheet of darkness
};

/// Colours to draw as others. Each swap sees the original colour, so two can trade places, and one
/// to `transparent` hides a colour.
struct Palette {
    struct Swap {
        Color from;
        Color to;
    };
    std::vector<Swap> swaps;
};

/// How to draw a picture. Its colours pass through palette, tint, flash and alpha in that order.
struct Style {
    Flip flip{};
    /// The point of the flipped picture that lands on the given place, and stays there as the
    /// picture is scaled and turned.
    Vec2 pivot{};
    Vec2 scale{1, 1};
    /// Radians, clockwise.
    double turn = 0;

    const Palette* palette = nullptr;
    /// Multiplies the colours.
    Color tint = white;
    /// Covers the colours by as much as its alpha, keeping the outline.
    Color flash = transparent;
    /// From 0, unseen, to 1.
    double alpha = 1;
    Blend blend = Blend::normal;
};

} // namespace troupe
