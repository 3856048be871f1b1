#pragma once

#include "stage/state.hpp"

namespace troupe::detail {

/// One that was added, or else one loaded by that name. Empty if there is neither.
std::optional<CharacterId> find_character(Stage& stage, Assets& assets, const std::string& name);

/// Gives an actor the body, properties and animation of its character as that now is. `was` is the
/// body of the one before.
void fit_to_character(Actor actor, const BodyDef& was);

/// Takes up the new versions of the map and the characters, if the assets have been reloaded.
void take_reloaded_assets(Stage& stage, Assets& assets);

/// Keeps the camera's bounds, the actors' layers and their tiles right after the map has changed.
void follow_map(Stage& stage, const Map& old);

/// What follows from the map: the default layer and the perspective band.
void apply_map_defaults(Stage& stage);

} // namespace troupe::detail
