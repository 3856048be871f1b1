#pragma once

#include "stage/state.hpp"

namespace troupe::detail {

/// Puts each mirrored child on the side that its parent faces. Before the step, `predict` uses the
/// facing that the parent is about to take, so that a sword is met where it will be drawn.
void turn_children(Stage& stage, bool predict);

/// The x, from its picture's corner, about which an actor is mirrored: the middle of its box.
double mirror_axis(const Stage& stage, ActorId id);

} // namespace troupe::detail
