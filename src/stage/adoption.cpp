// An actor changes stages. Tags, states, characters and layers are each stage's own numbers, and so
// go by their names.
#include "stage/adoption.hpp"

#include "stage/state.hpp"

#include <algorithm>
#include <map>

namespace troupe {
namespace detail {
namespace {

class Adoption {
public:
    Adoption(Stage& to, Stage& from)
        : to_(to), from_(from), here_(state_of(to)), there_(state_of(from)) {}

    ActorId run(ActorId top, Vec2 at, NewIds& ids) {
        const std::vector<BodyId> family = family_of(from_.world(), top);
        // All that can be refused comes first, while the actor is still whole where it was.
        std::vector<ActorRecord> records;
        records.reserve(family.size());
        claim_game_states();
        for (const BodyId id : family)
            records.push_back(from_.contains(id) ? record_here(id) : ActorRecord{});
        try {
            for (const BodyId id : family) spawn_body(id, id == top ? &at : nullptr);
        } catch (const Error&) {
            for (const auto& [slot, id] : new_ids_) to_.world().remove(id);
            throw;
        }

        for (const auto& [here, there] : newcomers_) bring_character(here, there);
        bring_callbacks(family);
        for (std::size_t i = 0; i < family.size(); ++i) {
            ids.emplace_back(family[i], new_id(family[i]));
            if (from_.contains(family[i])) bring_rows(family[i], records[i], family[i] == top);
        }
        const ActorId adopted = new_id(top);
        from_.world().remove(top);
        return adopted;
    }

private:
    /// Nobody, unless it is of the family.
    BodyId new_id(BodyId was) const {
        const auto found = from_.world().contains(was) ? new_ids_.find(was.slot) : new_ids_.end();
        return found != new_ids_.end() ? found->second : BodyId{};
    }

    Tags tags_here(Tags tags) {
        const World& world = from_.world();
        if (tags == Tags::all()) return tags;
        // A set with bits that have no name was made as "all but these".
        const std::size_t named = world.tag_names(Tags::all()).size();
        const bool inverted = named < 64 && tags.bits >> named != 0;
        Tags same;
        for (const std::string& name : world.tag_names(inverted ? ~tags : tags))
            same |= to_.tag(name);
        return inverted ? ~same : same;
    }

    // Those that no character declares, which the actor's code may ask about though they are unset.
    void claim_game_states() {
        std::vector<std::string> names = there_.characters.state_names().names();
        for (std::size_t i = 1; i < there_.characters.size(); ++i) {
            for (const std::string& name : there_.characters[i].compiled->source->states)
                std::erase(names, name);
        }
        for (const std::string& name : names) to_.state(name);
    }

    bool has_actors(CharacterId character) const {
        bool any = false;
        const ActorGroups::Group group{ActorGroups::By::character,
                                       CharacterTable::index_of(character)};
        here_.groups.for_each(group, here_.actors, [&](Slot slot) {
            any = to_.contains({slot, here_.actors[slot].generation});
            return !any;
        });
        return any;
    }

    std::uint16_t character_here(std::uint16_t index) {
        if (index == 0) return 0;
        const std::shared_ptr<const Character>& source = there_.characters[index].compiled->source;
        std::optional<CharacterId> id = here_.characters.find(source->name);
        for (std::size_t i = 1; !id && i < here_.characters.size(); ++i) {
            if (here_.characters[i].compiled->source == source) id = here_.characters[i].id;
        }
        if (!id) {
            id = here_.characters.add(source, to_.world());
            if (here_.assets_version != there_.assets_version) here_.assets_version = -1;
        }
        if (!newcomers_.contains(*id) && !has_actors(*id)) newcomers_[*id] = index;
        return CharacterTable::index_of(*id);
    }

    void bring_character(CharacterId id, std::uint16_t was) {
        StageCharacter& character = here_.characters.at(id);
        const Hooks& hooks = there_.characters[was].hooks;
        character.tuning = there_.characters[was].tuning;
        const auto bring = [&](auto... hook) {
            ((character.hooks.*hook = hooks.*hook != nullptr ? hooks.*hook : character.hooks.*hook),
             ...);
        };
        bring(&Hooks::movement, &Hooks::collide, &Hooks::update, &Hooks::face, &Hooks::change_frame,
              &Hooks::add_child, &Hooks::render);
    }

    std::uint16_t layer_here(int layer) const {
        const int above = layer - static_cast<int>(from_.map().layers.size());
        const int same = above >= 0 ? static_cast<int>(to_.map().layers.size()) + above
                                    : counterpart(from_.map(), layer, to_.map());
        const bool usual = same < 0 || (above >= 0 && layer == there_.depth.default_layer);
        return checked_layer(usual ? here_.depth.default_layer : same);
    }

    ActorRecord record_here(ActorId was) {
        const ActorRecord& old = there_.actors[was.slot];
        ActorRecord record = old;
        record.character = character_here(old.character);
        record.layer = layer_here(old.layer);
        record.state = {};
        for (const std::string& name : from_.state_names(old.state))
            record.state |= to_.state(name);
        record.set(paused, false);
        record.set(projected, is_isometric(here_.projection));
        const AnimationTable& animations = here_.compiled(record).animations;
        if (animations.clips != there_.compiled(old).animations.clips)
            record.animator.start(animations, record.state);
        return record;
    }

    /// Only the top of the family has a place of its own.
    void spawn_body(BodyId was, const Vec2* at) {
        BodyDef def = from_.world()[was].def();
        def.attached_to = at != nullptr ? BodyId{} : new_id(def.attached_to);
        if (at != nullptr) def.at = *at;
        def.tags = tags_here(def.tags);
        def.heeds = tags_here(def.heeds);
        if (def.solid) def.solid = tags_here(*def.solid);
        const bool in_map =
            def.confines == to_rect(from_.map().bounds) && !to_.map().bounds.empty();
        def.confines = in_map ? std::optional(to_rect(to_.map().bounds)) : std::nullopt;
        const BodyId id = to_.world().spawn(def);
        new_ids_[was.slot] = id;
    }

    void bring_rows(ActorId was, ActorRecord record, bool is_top) {
        const ActorId id = new_id(was);
        const Slot slot = id.slot;
        const bool changes_ground = record.has(projected) != is_isometric(there_.projection);
        if (is_top) record.set(mirrored_child, false);
        record.generation = id.generation;
        ActorRecord& stored = begin_record(here_, id);
        stored = record;
        here_.groups.note(slot, record);

        here_.names.set(slot, there_.names.of(was.slot));
        here_.data.adopt(slot, there_.data, was.slot);
        here_.looks.adopt(slot, there_.looks, was.slot);
        here_.origins.adopt(id, level_key(to_.map()), there_.origins, was, level_key(from_.map()));
        here_.steering.adopt(slot, there_.steering, was.slot, record);
        here_.controllers.adopt(id, there_.controllers, was);
        here_.suspensions.adopt(slot, there_.suspensions, was.slot, new_timers_);
        here_.launches.copy_row(slot, there_.launches, was.slot);
        here_.slices.note_change(id);
        here_.hooks.copy_row(slot, there_.hooks, was.slot);
        here_.heights.copy_row(slot, there_.heights, was.slot);
        if (!is_top) here_.mounts.copy_row(slot, there_.mounts, was.slot);

        if (const TileRef tile = here_.looks.worn(slot).tile)
            here_.looks.edit_worn(slot, stored).tile = translated(tile, from_.map(), to_.map());
        if (changes_ground && record.character != 0 && !record.has(own_box)) {
            const BodyDef& body = here_.compiled(record).body;
            to_.world()[id].set_box(footprint(
                here_.projection, {body.offset.x, body.offset.y, body.size.x, body.size.y}));
        }
    }

    void bring_callbacks(std::span<const BodyId> family) {
        for (InputHandlers::Handler& handler : there_.handlers.of(family)) {
            handler.actor = new_id(handler.actor);
            here_.handlers.add(std::move(handler));
        }
        there_.timers.for_each_of(family, [&](TimerId id, const Timer& old) {
            Timer timer = old;
            timer.actor = new_id(old.actor);
            timer.due += here_.ticks - there_.ticks;
            new_timers_[id] = here_.timers.start(std::move(timer), to_.world());
        });
    }

    Stage& to_;
    Stage& from_;
    StageState& here_;
    StageState& there_;
    std::map<Slot, BodyId> new_ids_; // by the old slot
    std::map<TimerId, TimerId> new_timers_;
    std::map<CharacterId, std::uint16_t> newcomers_; // that had no actors here, and their old index
};

} // namespace

std::vector<BodyId> family_of(const World& world, BodyId top) {
    std::vector<BodyId> family{top};
    for (std::size_t i = 0; i < family.size(); ++i) {
        const std::vector<BodyId> children = world[family[i]].children();
        family.insert(family.end(), children.begin(), children.end());
    }
    return family;
}

ActorId top_actor_of(const Stage& stage, ActorId actor) {
    while (stage.contains(stage[actor].parent())) actor = stage[actor].parent();
    return actor;
}

std::string level_key(const Map& map) { return map.id + '\n' + map.level.id; }

ActorId adopt_family(Stage& to, Stage& from, ActorId top, Vec2 at, NewIds& ids) {
    return Adoption(to, from).run(top, at, ids);
}

} // namespace detail

Actor Stage::adopt(Actor actor, Vec2 at) {
    Stage& from = actor.stage();
    const ActorId id = from[actor.id()].id(); // which refuses one that has been removed
    if (&from == this) {
        actor.detach();
        actor.teleport(at);
        return actor;
    }
    detail::NewIds ids;
    return (*this)[detail::adopt_family(*this, from, id, at, ids)];
}

} // namespace troupe
