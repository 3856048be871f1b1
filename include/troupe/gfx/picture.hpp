#pragma once

#include <troupe/gfx/image.hpp>

#include <memory>

namespace troupe {

/// A part of an image that no longer changes: a tile, a frame, a glyph. It is cheap to copy, and
/// has looked at its own pixels once so that drawing it does only what they need.
class Picture {
public:
    /// The kinds of alpha that it holds.
    enum class Coverage : std::uint8_t { none, opaque, on_or_off, soft };

    Picture() = default;
    explicit Picture(Image image);
    /// The area is cut down to the image.
    Picture(std::shared_ptr<const Image> image, Area area);

    /// A part of this one, measured from its corner and cut down to it.
    Picture part(Area area) const;
    /// A block of cells, if this is a sheet of cells of that size.
    Picture cells(Size cell, Point first, Size count = {1, 1}) const;

    Size size() const { return area_.size(); }
    Coverage coverage() const { return coverage_; }
    const std::shared_ptr<const Image>& image() const { return image_; }
    Area area() const { return area_; }

private:
    friend class Canvas;

    const Pixel* corner_ = nullptr;
    int stride_ = 0;
    Area area_;
    int blank_above_ = 0; // rows with nothing to draw
    int blank_below_ = 0;
    Coverage coverage_ = Coverage::none;
    std::shared_ptr<const Image> image_;
};

} // namespace troupe
