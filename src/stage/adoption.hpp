#pragma once

#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// The old and the new id of each body that has changed stages.
using NewIds = std::vector<std::pair<BodyId, BodyId>>;

/// As `Stage::adopt` from another stage, and adds to the ids.
ActorId adopt_family(Stage& to, Stage& from, ActorId top, Vec2 at, NewIds& ids);

/// The body and all that hangs from it, each after its parent.
std::vector<BodyId> family_of(const World& world, BodyId top);

/// The actor that it hangs from in the end, or itself.
ActorId top_actor_of(const Stage& stage, ActorId actor);

/// A name that no other level has.
std::string level_key(const Map& map);

} // namespace troupe::detail
