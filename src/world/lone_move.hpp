#pragma once

#include "world/state.hpp"

namespace troupe::detail {

/// Makes the planned move of a body that is not on the slow path. False, with nothing changed, if
/// it needs `move_body` after all.
bool move_alone(State& s, Slot slot, Spot by);

/// Tells a body that is in the meeting log, and its neighbours, of a straight move. None is solid.
void pass_neighbours(State& s, Slot slot, Way way, const Box& from, const Box& to);

} // namespace troupe::detail
