#pragma once

#include <troupe/stage/actor.hpp>

namespace troupe::detail {

/// Gives a `PathFollower` to a prop from that layer of the map, if it has a speed and a path.
void follow_drawn_path(Actor actor, const Layer& layer);

} // namespace troupe::detail
