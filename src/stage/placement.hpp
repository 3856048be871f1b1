#pragma once

#include "stage/state.hpp"

namespace troupe::detail {

/// Spawns an actor where and how the editor shows the object. `decal` is the object's, if it has
/// one.
Actor spawn_as_shown(Stage& stage, CharacterId character, const MapObject& object,
                     const Decal* decal, int layer);

} // namespace troupe::detail
