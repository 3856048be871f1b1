#pragma once

#include "core/name_index.hpp"

#include <troupe/stage/actor.hpp>
#include <troupe/world/world.hpp>

namespace troupe::detail {

/// The map object that each actor was spawned from. An entry outlasts its actor, until another from
/// the map takes the slot, so that a game can still read what it was handed.
class MapOrigins {
public:
    void add(ActorId actor, std::shared_ptr<const MapObject> object, const Character& character);
    /// Takes the origin of an actor of another stage. Each stage's level is given by a name that no
    /// other has, since an object's id means something only there.
    void adopt(ActorId actor, const std::string& level, const MapOrigins& from, ActorId was,
               const std::string& from_level);
    /// The actor has another character now, or a new version of it, or none.
    void set_character(ActorId actor, const Character* character);

    /// Null if it has none.
    const MapObject* object_of(ActorId actor) const;
    /// The level of that object, if it is not this stage's.
    const std::string* foreign_level(ActorId actor) const;
    /// Its object's over its character's.
    const Properties& properties_of(ActorId actor, const Character* character) const;
    /// One that the world still has, or nobody.
    ActorId actor_from(std::string_view object_id, const World& world) const;

    std::size_t heap_bytes() const {
        return origins_.size() * sizeof(Origin) + slots_.heap_bytes();
    }

private:
    struct Origin {
        ActorId actor;
        std::shared_ptr<const MapObject> object;
        std::shared_ptr<const Properties> merged; // only if both it and the character have some
        std::shared_ptr<const std::string> foreign_level{};
    };

    const Origin* find(ActorId actor) const;

    std::vector<Origin> origins_; // by slot
    NameIndex slots_;             // by object id
};

} // namespace troupe::detail
