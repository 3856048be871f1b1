#pragma once

#include <troupe/gfx/color.hpp>

namespace troupe::formats::aseprite {

/// Numbered as in the file.
enum class Mode : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// A layer's pixel over what is below it, rounded as the editor rounds.
Color blend(Color below, Color source, Mode mode, int opacity);

} // namespace troupe::formats::aseprite
