#pragma once

#include "gfx/kernels.hpp"

#include <troupe/gfx/canvas.hpp>

#include <vector>

namespace troupe::detail {

/// Lends a canvas whose pixels reach another at a scale. They are gathered in an image and scaled
/// as one picture, so that no seam can open between tiles. Only normal blending can be gathered
/// that way: any other depends on what the target holds, and is done there.
class Zoom {
public:
    /// The lent canvas has that size, and its corner lands on the target's (0, 0).
    Zoom(const Canvas& target, Size size, double scale);
    Zoom(const Zoom&) = delete;
    Zoom& operator=(const Zoom&) = delete;
    ~Zoom() = default;

    Canvas canvas();
    /// Hands over what is still gathered.
    void finish();

    // For the lent canvas, in its image's pixels.

    void paint(const Block& block, const Paint& paint);
    void fill(Area area, Color color, Blend blend);

private:
    Area on_target(Area area) const;
    void flush(Area area);
    void enlarge(Area area, const Block& source, const Paint& paint);

    Canvas target_;
    Image image_;
    Area shown_; // of the target
    // The image's column and row for each of those that are shown.
    std::vector<int> columns_;
    std::vector<int> rows_;
    std::vector<Pixel> line_;
};

} // namespace troupe::detail
