#pragma once

#include <troupe/core/trig.hpp>
#include <troupe/gfx/color.hpp>

#include <optional>
#include <string>
#include <vector>

// Like looks, these copy and rewind with their stage, and are in no checksum.
namespace troupe {

/// A light that shines all round, or in a cone. It shows once its stage has an ambient colour.
struct Light {
    /// Where it has faded to nothing, in pixels: at most 2,048. With 0 it is off.
    double radius = 64;
    Color color = white;
    /// At 1, white shows a picture as it was painted. At most 2.
    double strength = 1;
    /// From the middle of its actor's box, on the screen. Mirrored while the actor faces left.
    Vec2 offset{};
    /// How wide it shines, in radians.
    double cone = 2 * pi;
    /// The way that a cone points, in radians clockwise from the right. Without it, the way that
    /// its actor faces.
    std::optional<double> turn{};
    /// From 0, steady, to 1, a guttering flame. The same in every run.
    double flicker = 0;
    bool shadows = true;

    bool operator==(const Light&) const = default;

    TROUPE_FIELDS(radius, color, strength, offset, cone, turn, flicker, shadows)
};

/// How a stage is lit.
struct Lighting {
    /// The light where no other reaches. With white, the stage is not lit at all.
    Color ambient = white;
    /// Each light fades in that many steps, up to 32. With 0 it fades smoothly.
    int bands = 0;
    /// How much of each step is a pattern of it and the next, from 0 to 1.
    double dither = 0.5;
    /// Cells and bodies with any of these tags cast shadows, unless they are one-way.
    std::vector<std::string> casters{"wall"};
    /// How many pixels light soaks into them, up to 64. Without it, a cell and their height.
    std::optional<int> wall_depth{};
    /// How many pixels their pictures rise above their shapes, up to 64. Without it, 0, or on an
    /// isometric map as much as its lowest wall tile does.
    std::optional<int> wall_height{};
    /// For sparks and labels, which the dark should not hide.
    bool glowing_particles = false;

    TROUPE_FIELDS(ambient, bands, dither, casters, wall_depth, wall_height, glowing_particles)
};

} // namespace troupe
