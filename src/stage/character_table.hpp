#pragma once

#include "core/name_index.hpp"
#include "stage/compiled_character.hpp"

#include <troupe/core/boxed.hpp>
#include <troupe/stage/actor.hpp>

namespace troupe::detail {

/// A character on one stage.
struct StageCharacter {
    std::shared_ptr<const CompiledCharacter> compiled;
    Tuning tuning;
    Hooks hooks;
    CharacterId id{};

    std::string_view name() const {
        return compiled->source ? compiled->source->name : std::string_view();
    }

    TROUPE_FIELDS(name(), tuning)
};

/// A stage's characters, and the names of their states. Index 0 is for actors that have none.
class CharacterTable {
public:
    CharacterTable();

    /// An id is an index, under a digest of the name that tells it from another stage's.
    static std::uint16_t index_of(CharacterId id) { return static_cast<std::uint16_t>(id); }

    std::size_t size() const { return characters_.size(); }
    const StageCharacter& operator[](std::size_t index) const { return *characters_[index]; }
    /// Refuses a character of another stage. The reference lasts as long as the table.
    StageCharacter& at(CharacterId id);
    std::optional<CharacterId> find(std::string_view name) const;
    std::vector<std::string> names() const;

    /// Both refuse a faulty character, and give its tags their bits in the world.
    CharacterId add(const std::shared_ptr<const Character>& character, World& world);
    /// The game's own tuning stays, unless the new version changes that same figure.
    void reload(CharacterId id, std::shared_ptr<const Character> character, World& world);

    States claim_state(std::string_view name) { return {state_names_.claim(name)}; }
    const FlagNames& state_names() const { return state_names_; }

    std::size_t heap_bytes() const;

private:
    std::vector<Boxed<StageCharacter>> characters_;
    NameIndex by_name_;
    FlagNames state_names_{"state"};
};

} // namespace troupe::detail
