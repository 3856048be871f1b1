#pragma once

#include <troupe/content/character.hpp>
#include <troupe/content/states.hpp>
#include <troupe/stage/actor.hpp>
#include <troupe/stage/hooks.hpp>
#include <troupe/world/world.hpp>

namespace troupe::detail {

/// An animation as it is played.
struct Clip {
    struct Step {
        int frame = 0;
        int milliseconds = 0;

        bool operator==(const Step&) const = default;
    };

    std::string name;
    std::vector<Step> cycle;
    /// The steps until it has played out, or 0 if it never does.
    std::uint32_t length = 0;

    bool operator==(const Clip&) const = default;
};

/// A character with its names turned into one stage's bits. Copies of the stage share it.
struct Repertoire {
    struct Rule {
        States when;
        int clip = 0; // rules that play the same thing share one, so a change between them is none
    };

    std::shared_ptr<const Character> character; // null for the role of actors that have none
    BodyDef body;
    States start = state::alive | state::face_right;
    States mirror;
    States relevant; // all that any rule asks about
    std::vector<Rule> rules;
    std::vector<Clip> clips;

    /// -1 if no rule matches.
    int clip_for(States state) const {
        for (const Rule& rule : rules) {
            if (state.has(rule.when)) return rule.clip;
        }
        return -1;
    }
};

/// A character on one stage.
struct Role {
    std::shared_ptr<const Repertoire> repertoire;
    Tuning tuning;
    Hooks hooks;
    CharacterId id{};
};

/// An id is a role's index, under a digest of its name that tells it from another stage's.
inline std::size_t index_of(CharacterId id) { return static_cast<std::size_t>(id) & 0xffff; }
inline CharacterId character_id(std::size_t index, std::string_view name) {
    return static_cast<CharacterId>((Hasher().add(name).value() & 0xffff0000) | index);
}

/// Refuses a faulty character.
std::shared_ptr<const Repertoire> rehearse(std::shared_ptr<const Character> character, World& world,
                                           FlagNames& state_names);

} // namespace troupe::detail
