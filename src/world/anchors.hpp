#pragma once

#include "world/state.hpp"

// Two bodies that move together would each round to the next pixel at a different tick, and shiver
// against each other. So a rider or a child is drawn from the pixel of another body, its anchor.
namespace troupe::detail {

/// The end of a step: anchors the riders of `work->carriers` and the children of `work->family`.
void find_anchors(State& s);

/// See `BodyView::pixel`.
Point pixel_of(const State& s, Slot slot, double slice);

} // namespace troupe::detail
