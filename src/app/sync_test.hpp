#pragma once

#include "app/timeline.hpp"

namespace troupe::detail {

/// Plays the next tick, rolls it back and plays it again. Throws if the state or the picture
/// differs.
void step_twice(Timeline& timeline);

} // namespace troupe::detail
