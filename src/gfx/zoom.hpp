#pragma once

#include "gfx/kernels.hpp"

#include <troupe/gfx/canvas.hpp>

#include <vector>

namespace troupe::detail {

/// Lends a canvas whose pixels reach another at a scale. They are gathered in an image and scaled
/// as one picture, so that no seam can open between tiles. Only normal blending can be gathered
/// that way: any other depends on what the target holds, and is done there. Below a
/// scale of 1, the image has only the rows and columns that will be shown.
class Zoom {
public:
    /// The lent canvas has that size, and its corner lands on the target's (0, 0).
    Zoom(const Canvas& target, Size size, double scale);
    Zoom(const Zoom&) = delete;
    Zoom& operator=(const Zoom&) = delete;
    ~Zoom() = default;

    Canvas canvas();
    double scale() const { return scale_; }
    /// Hands over what is still gathered.
    void finish();

    // For the lent canvas, within its size.

    /// Only below a scale of 1.
    void draw(const Surface& lent, std::span<const Placed> pictures);
    void paint(Area area, const Block& source, const Paint& paint);
    void fill(Area area, Color color, Blend blend);
    /// Hands over what is gathered there, ahead of a blend that needs it.
    void flush(Area area);
    /// The pixels that show there, with all that the target holds under them, to be changed in
    /// place. Below a scale of 1 they are the target's own. Empty if the target is also lent.
    PixelRows take_back(Area area, Point camera);
    bool keeps_row(int y) const { return !on_target({0, y, size_.width, 1}).empty(); }

private:
    friend class CellSampler;
    friend class LightMap;

    /// How the lent canvas's columns, or its rows, meet those that are shown.
    struct Axis {
        Axis(int first_shown, int shown, int lent, double scale);

        std::vector<int> under; // for each that is shown, the lent one
        std::vector<int> first; // for each lent one and the end, the first shown from there on
    };

    /// From the corner of what is shown.
    Area on_target(Area area) const;
    Scaled scaled(Area area, Area to, const Block& source) const;
    Area in_target(Area to) const { return to.moved(shown_.corner() - target_.camera_); }
    void hand_over(Area area, Area to);

    Canvas target_;
    Size size_;
    double scale_;
    bool shrinks_;
    Area shown_; // of the target
    Axis columns_;
    Axis rows_;
    Image image_;
};

} // namespace troupe::detail
