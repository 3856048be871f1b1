#include "stage/names.hpp"

#include "stage/state.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <set>

namespace troupe {

using namespace detail;

namespace {

/// No more than two, which is enough to know that there are several. The rest are nobody.
std::array<ActorId, 2> actors_named(const Stage& stage, std::string_view name) {
    const StageState& s = state_of(stage);
    std::array<ActorId, 2> found{};
    s.names.find(name, [&](Slot slot) {
        if (const ActorId id{slot, s.actors[slot].generation}; stage.contains(id))
            found[found[0] ? 1 : 0] = id;
        return !found[1];
    });
    return found;
}

} // namespace

void ActorNames::set(Slot slot, std::string name) {
    erase(slot);
    if (!name.empty()) slots_.set(slot, names_.set(slot, std::move(name)));
}

void ActorNames::erase(Slot slot) {
    slots_.erase(slot);
    names_.erase(slot);
}

std::vector<std::string> ActorNames::all() const {
    std::set<std::string> known;
    names_.for_each([&](Slot, const std::string& name) { known.insert(name); });
    return {known.begin(), known.end()};
}

void detail::refuse_name_in_use(const Stage& stage, const std::string& name) {
    if (name.empty() || !actors_named(stage, name)[0]) return;
    throw Error("the name " + quote(name) + " is in use; remove or rename that actor first");
}

void Actor::set_name(std::string name) const {
    if (name == this->name()) return;
    refuse_name_in_use(stage(), name);
    state_of(stage()).names.set(id().slot, std::move(name));
}

ActorId Stage::find_named(std::string_view name) const {
    const auto [first, second] = actors_named(*this, name);
    if (second) {
        throw Error("several actors are named " + quote(name) +
                    "; rename one in the map, or walk them with actors()");
    }
    return first;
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
