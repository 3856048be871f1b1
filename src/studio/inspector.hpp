#pragma once

#include "stage/draw_scope.hpp"

namespace troupe::detail {

/// Gathers what the overlay shows of the stages that are drawn in one frame: their cells and
/// bodies, with the sides at which bodies were stopped and a line to each that they met.
class Inspector {
public:
    /// For a frame of that size, which the window magnifies by `scale`.
    Inspector(Size frame, int scale, Point mouse);

    /// The shapes of a view in an image of the game's own are drawn there, and go where it goes.
    void add(const DrawnView& view);

    /// To lay over the magnified frame.
    const Image& shapes() const { return shapes_; }
    /// A tree of the values of the actor under the mouse. Empty if there is none.
    const std::string& actor() const { return actor_; }

private:
    int scale_;
    Point mouse_;
    Image shapes_;
    std::string actor_;
    std::vector<Area> areas_; // of the views so far
};

/// Fills what the map makes solid in that view, whose corner is drawn at the canvas's origin.
void draw_walls(Canvas& canvas, const Stage& stage, Area view);

} // namespace troupe::detail
