#pragma once

#include "stage/state.hpp"

namespace troupe::detail {

/// One that was added, or else one loaded by that name. Empty if there is neither.
std::optional<CharacterId> find_character(Stage& stage, Assets& assets, const std::string& name);

/// Gives an actor's body what its character now says, in place of what `was` said.
void fit_body(Actor actor, const BodyDef& was);

/// Takes up the new versions of the map and the characters, if the assets have been reloaded.
void adopt_reloaded_assets(Stage& stage, Assets& assets);

/// What follows from the map: the camera's bounds, the default layer and the perspective band.
void settle_on_map(Stage& stage);

} // namespace troupe::detail
