#pragma once

#include "world/state.hpp"

namespace troupe::detail {

/// A body that stands on unbroken ground, with nothing overhead, ends its move on that ground. The
/// rules for slopes would take it there in several straight moves. False, with nothing changed, for
/// any other, and where those moves would show in what anyone meets. `footing` is what it has kept,
/// if anything.
bool follow_ground(State& s, Slot slot, Spot by, Footing footing);

} // namespace troupe::detail
