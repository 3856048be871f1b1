#pragma once

#include <troupe/gfx/image.hpp>

#include <vector>

namespace troupe {

/// How the canvas is enlarged to its window. Either keeps its shape.
enum class Scaling : std::uint8_t {
    whole,  ///< by the largest whole number that fits, so that all pixels are alike
    fitted, ///< until it touches two sides
};

/// One of the images that make up a frame. A platform lays them over each other at the window's
/// own resolution, so one can be finer than the canvas, or stand between its pixels.
struct Plane {
    /// A part of the image, and the pixels of the window that it is stretched over.
    struct Piece {
        Area from;
        Area to;
    };

    const Image* image = nullptr;
    /// The rest of the image is empty.
    Area ink{};
    /// The part of the canvas that it shows in.
    Area clip{};
    /// Canvas pixels for each of its own.
    double scale = 1;
    /// Where its corner is on the canvas, as a screenshot has it.
    Vec2 corner{};
    /// How far a window moves it from there, in canvas pixels.
    Vec2 shift{};

    /// An image that covers a canvas of that size, or is a whole multiple of it.
    static Plane of(const Image& image, Size canvas) {
        return {&image, image.area(), Area::of({}, canvas),
                1.0 * canvas.width / image.size().width};
    }

    /// What to copy, for a canvas at that whole scale. A pixel that the clip cuts is a piece apart,
    /// since a renderer that clips a stretched image may move the rest of it.
    std::vector<Piece> pieces(int window_scale) const;
    /// Whether it is finer than the canvas and its pixels do not fall on the window's.
    bool needs_filter(int window_scale) const;
    /// For a renderer that takes colours that are not multiplied by alpha: that area, row by row.
    void copy_straight(Area area, std::vector<Pixel>& out) const;
};

} // namespace troupe
