#pragma once

#include "stage/state.hpp"

namespace troupe::detail {

/// Runs those that are due, in the order they were made.
void run_timers(Stage& stage, Context& ctx);
/// Puts off by a tick the timers of the actors that are left out of this one.
void hold_resting_timers(Stage& stage);

} // namespace troupe::detail
