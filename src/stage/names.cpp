#include "stage/names.hpp"

#include "stage/state.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe {

using namespace detail;

namespace {

// No more than two, which is enough to know that there are several.
std::vector<ActorId> actors_named(const Stage& stage, std::string_view name) {
    const StageState& s = state_of(stage);
    std::vector<ActorId> found;
    s.names.find(name, [&](Slot slot) {
        if (const ActorId id{slot, s.actors[slot].generation}; stage.contains(id))
            found.push_back(id);
        return found.size() < 2;
    });
    return found;
}

} // namespace

void ActorNames::set(Slot slot, std::string name) {
    erase(slot);
    if (!name.empty()) slots_.emplace(names_.set(slot, std::move(name)), slot);
}

void ActorNames::erase(Slot slot) {
    std::string* name = names_.find(slot);
    if (name == nullptr) return;
    slots_.erase({std::move(*name), slot});
    names_.erase(slot);
}

std::vector<std::string> ActorNames::all() const {
    std::vector<std::string> known;
    for (const auto& [name, slot] : slots_) {
        if (known.empty() || known.back() != name) known.push_back(name);
    }
    return known;
}

void detail::refuse_name_in_use(const Stage& stage, const std::string& name) {
    if (name.empty() || actors_named(stage, name).empty()) return;
    throw Error("the name " + quote(name) + " is in use; remove or rename that actor first");
}

void Actor::set_name(std::string name) const {
    if (name == this->name()) return;
    refuse_name_in_use(stage(), name);
    state_of(stage()).names.set(id().slot, std::move(name));
}

ActorId Stage::find_named(std::string_view name) const {
    const std::vector<ActorId> found = actors_named(*this, name);
    if (found.size() > 1) {
        throw Error("several actors are named " + quote(name) +
                    "; rename one in the map, or walk them with actors()");
    }
    return found.empty() ? ActorId{} : found[0];
}

ActorId Stage::named(std::string_view name) const {
    if (const ActorId id = find_named(name)) return id;
    for (std::size_t i = 0; i < map().layers.size(); ++i) {
        const auto& objects = map().layers[i].objects;
        const auto at = static_cast<std::size_t>(
            std::ranges::find(objects, name, &MapObject::name) - objects.begin());
        if (at == objects.size() || state_->level.layers()[i].object(at) != ObjectState::in_map)
            continue;
        throw Error("no actor is named " + quote(name) + ": the map has such an object, but " +
                    (!state_->has_spawned_objects
                         ? "spawn_objects has not been called"
                         : "its class " + quote(objects[at].type) + " names no character"));
    }
    std::vector<std::string> known = state_->names.all();
    std::erase(known, name);
    throw Error("no actor is named " + quote(name) + suggest(name, known));
}

} // namespace troupe
