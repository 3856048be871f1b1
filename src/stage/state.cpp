#include "stage/state.hpp"

#include "core/errors.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <exception>

namespace troupe::detail {
namespace {

std::string describe(const StageState& s, ActorId id, CharacterId character) {
    const bool present = s.actors[id.slot].generation == id.generation;
    const std::string& name = s.extra(id.slot).name;
    std::string text =
        present && !name.empty() ? "actor " + quote(name) : fmt::format("actor {}", id.slot);
    if (const auto& source = s.roles[index_of(character)]->repertoire->character) {
        text += " (" + one_line(source->name) + ")";
    }
    return text;
}

} // namespace

void refuse_destroyed_stage() { throw Error("that actor's stage has been destroyed"); }

StageState::StageState(Level map) : level(std::move(map)) {
    roles.emplace_back(Role{std::make_shared<const Repertoire>(), {}, {}});
    for (const std::string_view name : state::names) state_names.claim(name);
}

Role& StageState::role(CharacterId character) {
    const std::size_t index = index_of(character);
    if (index >= roles.size() || roles[index]->id != character) {
        throw Error("that character id is of another stage; get this one's from stage.character");
    }
    return *roles[index];
}

ActorExtra& StageState::extra(Slot slot) {
    if (slot >= extras.size()) extras.resize(slot + 1);
    if (!extras[slot]) extras[slot] = Boxed(ActorExtra());
    return *extras[slot];
}

const ActorExtra& StageState::extra(Slot slot) const {
    static const ActorExtra none;
    return slot < extras.size() && extras[slot] ? *extras[slot] : none;
}

std::vector<ActorId> actors_named(const Stage& stage, std::string_view name, std::size_t most) {
    const StageState& s = state_of(stage);
    std::vector<ActorId> found;
    for (auto at = s.names.lower_bound({std::string(name), 0});
         at != s.names.end() && at->first == name && found.size() < most; ++at) {
        const ActorId id{at->second, s.actors[at->second].generation};
        if (stage.contains(id)) found.push_back(id);
    }
    return found;
}

std::uint16_t checked_layer(int layer) {
    if (layer < 0 || layer > 65535) throw Error("a layer is a number from 0 to 65,535");
    return static_cast<std::uint16_t>(layer);
}

std::string describe(const Stage& stage, ActorId id) {
    const StageState& s = state_of(stage);
    return describe(s, id, s.actors[id.slot].character);
}

void blame_hook(const Stage& stage, ActorId id, CharacterId character, const char* hook) {
    const std::string why = message_of(std::current_exception());
    std::throw_with_nested(Error(
        fmt::format("{}, in its {}: {}", describe(state_of(stage), id, character), hook, why)));
}

} // namespace troupe::detail
