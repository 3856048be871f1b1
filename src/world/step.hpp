#pragma once

#include "world/state.hpp"

namespace troupe::detail {

/// All of a step that comes after the forces.
void step(State& s, double dt);

} // namespace troupe::detail
