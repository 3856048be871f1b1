#include "stage/map_origins.hpp"

namespace troupe::detail {

const MapOrigins::Origin* MapOrigins::find(ActorId actor) const {
    const bool known = actor.slot < origins_.size() && origins_[actor.slot].actor == actor;
    return known ? &origins_[actor.slot] : nullptr;
}

void MapOrigins::add(ActorId actor, std::shared_ptr<const MapObject> object,
                     const Character& character) {
    slots_.set(actor.slot, object->id);
    if (actor.slot >= origins_.size()) origins_.resize(actor.slot + 1);
    origins_[actor.slot] = {actor, std::move(object), nullptr};
    set_character(actor, &character);
}

void MapOrigins::adopt(ActorId actor, const std::string& level, const MapOrigins& from, ActorId was,
                       const std::string& from_level) {
    const Origin* origin = from.find(was);
    if (origin == nullptr) return;
    const std::string& home = origin->foreign_level ? *origin->foreign_level : from_level;
    if (actor.slot >= origins_.size()) origins_.resize(actor.slot + 1);
    origins_[actor.slot] = {actor, origin->object, origin->merged,
                            home != level ? std::make_shared<const std::string>(home) : nullptr};
    slots_.erase(actor.slot);
    if (home == level) slots_.set(actor.slot, origin->object->id);
}

const std::string* MapOrigins::foreign_level(ActorId actor) const {
    const Origin* origin = find(actor);
    return origin != nullptr ? origin->foreign_level.get() : nullptr;
}

void MapOrigins::set_character(ActorId actor, const Character* character) {
    if (find(actor) == nullptr) return;
    Origin& origin = origins_[actor.slot];
    origin.merged = nullptr;
    if (character == nullptr || character->properties.all.empty()) return;
    if (origin.object->properties.all.empty()) return;
    Properties merged = origin.object->properties;
    merged.inherit(character->properties);
    origin.merged = std::make_shared<const Properties>(std::move(merged));
}

const MapObject* MapOrigins::object_of(ActorId actor) const {
    const Origin* origin = find(actor);
    return origin != nullptr ? origin->object.get() : nullptr;
}

const Properties& MapOrigins::properties_of(ActorId actor, const Character* character) const {
    static const Properties none;
    const Origin* origin = find(actor);
    if (origin != nullptr && !origin->object->properties.all.empty())
        return origin->merged ? *origin->merged : origin->object->properties;
    return character != nullptr ? character->properties : none;
}

ActorId MapOrigins::actor_from(std::string_view object_id, const World& world) const {
    ActorId found;
    slots_.find(object_id, [&](Slot slot) {
        const Origin& origin = origins_[slot];
        if (world.contains(origin.actor) && origin.object->id == object_id) found = origin.actor;
        return !found;
    });
    return found;
}

} // namespace troupe::detail
