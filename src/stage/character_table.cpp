#include "stage/character_table.hpp"

#include <limits>

namespace troupe::detail {

CharacterTable::CharacterTable() {
    characters_.emplace_back(StageCharacter{std::make_shared<const CompiledCharacter>(), {}, {}});
    for (const std::string_view name : state::names) state_names_.claim(name);
}

StageCharacter& CharacterTable::at(CharacterId id) {
    const std::size_t index = index_of(id);
    if (index >= size() || characters_[index]->id != id) {
        throw Error("that character id is of another stage; get this one's from stage.character");
    }
    return *characters_[index];
}

std::optional<CharacterId> CharacterTable::find(std::string_view name) const {
    std::optional<CharacterId> found;
    if (name.empty()) return found;
    by_name_.find(name, [&](std::size_t index) {
        if (characters_[index]->name() == name) found = characters_[index]->id;
        return !found;
    });
    return found;
}

std::vector<std::string> CharacterTable::names() const {
    std::vector<std::string> all;
    for (std::size_t i = 1; i < size(); ++i) all.emplace_back(characters_[i]->name());
    return all;
}

CharacterId CharacterTable::add(const std::shared_ptr<const Character>& character, World& world) {
    if (size() > std::numeric_limits<std::uint16_t>::max())
        throw Error("a stage has room for 65,535 characters");
    const auto id =
        static_cast<CharacterId>((Hasher().add(character->name).value() & 0xffff0000) | size());
    characters_.emplace_back(
        StageCharacter{compile(character, world, state_names_), character->tuning, {}, id});
    by_name_.set(index_of(id), character->name);
    return id;
}

void CharacterTable::reload(CharacterId id, std::shared_ptr<const Character> character,
                            World& world) {
    StageCharacter& entry = at(id);
    const Tuning was = entry.compiled->source->tuning;
    const Tuning now = character->tuning;
    entry.compiled = compile(std::move(character), world, state_names_);
    by_name_.set(index_of(id), entry.name());
    for (const auto figure : {&Tuning::speed, &Tuning::acceleration, &Tuning::deceleration}) {
        if (was.*figure != now.*figure) entry.tuning.*figure = now.*figure;
    }
    if (was.z_gravity != now.z_gravity) entry.tuning.z_gravity = now.z_gravity;
}

std::size_t CharacterTable::heap_bytes() const {
    return size() * (sizeof(Boxed<StageCharacter>) + sizeof(StageCharacter)) +
           by_name_.heap_bytes() + heap_bytes_of(state_names_);
}

} // namespace troupe::detail
