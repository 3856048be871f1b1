#pragma once

#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// Outlines a stage's cells and bodies as its camera shows them on a canvas of `size`, magnified by
/// `scale`, with the sides at which bodies were stopped and a line to each that they met.
void draw_shapes(Canvas& canvas, const Stage& stage, Size size, int scale);

/// Fills what the map makes solid in that view, whose corner is drawn at the canvas's origin.
void draw_walls(Canvas& canvas, const Stage& stage, Area view);

/// A tree of the values of the actor at that pixel of the canvas. Empty if there is none.
std::string describe_actor_at(const Stage& stage, Size size, Point at);

} // namespace troupe::detail
