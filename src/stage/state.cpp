#include "stage/state.hpp"

#include "core/errors.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <exception>

namespace troupe::detail {
namespace {

std::string label_of(const StageState& s, ActorId id, std::size_t character) {
    const bool present = s.actors[id.slot].generation == id.generation;
    const std::string& name = s.names.of(id.slot);
    std::string text =
        present && !name.empty() ? "actor " + quote(name) : fmt::format("actor {}", id.slot);
    if (const auto& source = s.characters[character].compiled->source) {
        text += " (" + one_line(source->name) + ")";
    }
    return text;
}

} // namespace

void refuse_destroyed_stage() { throw Error("that actor's stage has been destroyed"); }

std::uint16_t checked_layer(int layer) {
    if (layer < 0 || layer > 65535) throw Error("a layer is a number from 0 to 65,535");
    return static_cast<std::uint16_t>(layer);
}

std::string label_of(const Stage& stage, ActorId id) {
    const StageState& s = state_of(stage);
    return label_of(s, id, s.actors[id.slot].character);
}

void rethrow_from_hook(const Stage& stage, ActorId id, std::size_t character, const char* hook) {
    const std::string why = message_of(std::current_exception());
    std::throw_with_nested(Error(
        fmt::format("{}, in its {}: {}", label_of(state_of(stage), id, character), hook, why)));
}

} // namespace troupe::detail
