#pragma once

#include <troupe/core/hasher.hpp>
#include <troupe/gfx/image.hpp>

#include <memory>

namespace troupe {

/// The kinds of alpha that a picture holds.
enum class Coverage : std::uint8_t { none, opaque, on_or_off, soft };

namespace detail {
/// Pixels to draw.
struct Pixels {
    const Pixel* corner = nullptr;
    int stride = 0;
    Size size{};
    // Rows and columns with nothing to draw.
    std::int16_t blank_above = 0;
    std::int16_t blank_below = 0;
    std::int16_t blank_left = 0;
    std::int16_t blank_right = 0;
    Coverage coverage = Coverage::none;
};
} // namespace detail

/// A part of an image that no longer changes: a tile, a frame, a glyph. It is cheap to copy, and
/// has looked at its own pixels once so that drawing it does only what they need.
class Picture {
public:
    Picture() = default;
    explicit Picture(Image image);
    /// The area is cut down to the image.
    Picture(std::shared_ptr<const Image> image, Area area);

    /// A part of this one, measured from its corner and cut down to it.
    Picture part(Area area) const;
    /// A block of cells, if this is a sheet of cells of that size.
    Picture cells(Size cell, Point first, Size count = {1, 1}) const;

    Size size() const { return pixels_.size; }
    /// Which kinds of alpha it has.
    Coverage coverage() const { return pixels_.coverage; }
    const std::shared_ptr<const Image>& image() const { return image_; }
    /// Where it is in its image.
    Area area() const { return Area::of(corner_, size()); }
    const detail::Pixels& pixels() const { return pixels_; }
    void hash(Hasher& hasher) const { hasher.add(area()); }

private:
    detail::Pixels pixels_;
    Point corner_;
    std::shared_ptr<const Image> image_;
};

/// One of many pictures that are drawn in one call.
struct Placed {
    const Picture* picture = nullptr;
    Point at{};
    bool flip_x = false;
    bool flip_y = false;
};

} // namespace troupe
