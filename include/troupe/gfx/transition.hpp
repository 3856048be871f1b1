#pragma once

#include <troupe/gfx/canvas.hpp>

#include <optional>

namespace troupe {

/// How one picture gives way to another. All but a slide hide the first behind a colour, and then
/// reveal the second. It fills all that is visible of a canvas. A `share` runs from 0, which is the
/// first picture alone, to 1, which is the second.
struct Transition {
    enum class Kind : std::uint8_t {
        fade,
        wipe,     ///< a straight edge
        iris,     ///< a circle that closes, and opens again
        diamonds, ///< a wave of them, which grow until they meet
        slide,    ///< the second picture pushes the first out
    };

    Kind kind = Kind::fade;
    /// Without it, black, or the `fade_color` of a stack of scenes.
    std::optional<Color> color{};
    /// The way that a wipe or the diamonds travel, or that the view moves in a slide: with {1, 0},
    /// the second picture comes from the right. Only the signs count.
    Point toward{1, 0};
    /// Of an iris, on the canvas. Without it, the middle.
    std::optional<Point> center{};

    bool operator==(const Transition&) const = default;

    /// Each picture has its corner at that of what is visible.
    void draw(Canvas& canvas, const Image& first, const Image& second, double share) const;
    /// Needs no images: draw the first picture while the share is below 0.5 and the second from
    /// then on, and then call this. A slide takes both pictures, so here it is a wipe.
    void cover(Canvas& canvas, double share) const;
    /// How much of its way a slide has gone, since it eases in and out.
    static double slid(double share);

    TROUPE_FIELDS(kind, color, toward, center)
};

} // namespace troupe
