// Actors coming and going.
#include "content/levels.hpp"
#include "stage/animation.hpp"
#include "stage/characters.hpp"
#include "stage/drawn_paths.hpp"
#include "stage/placement.hpp"
#include "stage/pose.hpp"

#include <troupe/core/names.hpp>

#include <utility>

namespace troupe {

using namespace detail;

namespace {

void clear_slot(StageState& s, Slot slot) {
    s.actors[slot] = {};
    s.names.erase(slot);
    s.looks.erase(slot);
    s.controllers.erase(slot);
    s.suspensions.erase(slot);
    s.launches.erase(slot);
    s.hooks.erase(slot);
    s.heights.erase(slot);
    s.mounts.erase(slot);
    s.data.erase(slot);
    s.timers.note_removal();
}

// By object. Null for one that is not drawn.
std::vector<const Decal*> decals_by_object(const Layer& layer) {
    std::vector<const Decal*> decals(layer.objects.size());
    for (const Decal& decal : layer.decals.all()) {
        if (decal.object >= 0) decals.at(static_cast<std::size_t>(decal.object)) = &decal;
    }
    return decals;
}

void spawn_object(Stage& stage, CharacterId character, const MapObject& object, const Decal* decal,
                  int layer) {
    StageState& s = state_of(stage);
    const Actor actor = spawn_as_shown(stage, character, object, decal, layer);
    actor.set_hidden(!object.visible);
    s.names.set(actor.id().slot, object.name);
    s.origins.add(actor.id(), {s.level.shared_map(), &object}, *actor.character());
    follow_drawn_path(actor, stage.map().layers[static_cast<std::size_t>(layer)]);
}

} // namespace

ActorRecord& detail::begin_record(StageState& s, ActorId id) {
    if (id.slot >= s.actors.size()) s.actors.resize(id.slot + 1);
    if (s.actors[id.slot].generation != 0)
        clear_slot(s, id.slot); // the game has replaced the world
    s.actors[id.slot].generation = id.generation;
    return s.actors[id.slot];
}

Actor Stage::spawn(const ActorDef& def) {
    StageState& s = *state_;
    const CompiledCharacter& compiled = *s.characters.at(def.character).compiled;
    const std::uint16_t layer = checked_layer(def.layer.value_or(s.depth.default_layer));
    refuse_name_in_use(*this, def.name);
    const Picture worn = def.tile ? block_of(map(), def.tile, def.block) : def.picture;

    BodyDef body = compiled.body;
    body.at = def.at;
    if (def.character == CharacterId{}) body.size = to_vec(worn.size());
    const Rect box = def.box.value_or(
        footprint(s.projection, {body.offset.x, body.offset.y, body.size.x, body.size.y}));
    body.offset = box.corner();
    body.size = box.size();
    body.tags = def.tags.value_or(body.tags);
    const ActorId id = world_.spawn(body);

    ActorRecord& record = begin_record(s, id);
    record.character = CharacterTable::index_of(def.character);
    record.state = compiled.start;
    record.layer = layer;
    record.set(own_box, def.box.has_value());
    record.set(own_tags, def.tags.has_value());
    record.set(projected, is_isometric(s.projection));
    record.animator.start(compiled.animations, record.state);
    s.groups.note(id.slot, record);
    s.slices.note_change(id);
    if (!def.name.empty()) s.names.set(id.slot, def.name);

    const Actor actor = StageAccess::actor(*this, id);
    if (def.tile) {
        actor.wear(def.tile, def.block);
    } else if (!worn.size().empty()) {
        actor.wear(worn);
    }
    if (const auto& character = compiled.source; character && character->control.index() != 0) {
        control(id, character->control, character->player);
        if (character->player != no_player)
            s.cameras.offer_to_first(camera_, world_, id, character->player);
    }
    return actor;
}

Actor Stage::spawn(Context& ctx, const std::string& character_name, Vec2 at) {
    return spawn(character(ctx, character_name), at);
}

void Stage::spawn_objects(Context& ctx) {
    state_->has_spawned_objects = true;
    for (int index = 0; index < std::ssize(map().layers); ++index) {
        const auto& objects = map().layers[static_cast<std::size_t>(index)].objects;
        const auto decals = decals_by_object(map().layers[static_cast<std::size_t>(index)]);
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (state_->level.layer(index).object(i) != ObjectState::in_map) continue;
            const auto character = find_character(*this, ctx.assets(), objects[i].type);
            if (!character) continue;
            try {
                spawn_object(*this, *character, objects[i], decals[i], index);
            } catch (const Error& error) {
                throw Error(label_of(map()) + ": object " + one_line(objects[i].id) + ": " +
                            error.what());
            }
            state_->level.set_object(world_, {index, i}, ObjectState::spawned);
        }
    }
}

void detail::remove_from_stage(Stage& stage, BodyId id) {
    World& world = stage.world();
    if (!stage.contains(id)) return WorldAccess::remove_body(world, id);
    std::vector<BodyId> pending;
    for (BodyId next = id;; pending.pop_back()) {
        const std::vector<BodyId> below = world[next].children();
        pending.insert(pending.end(), below.begin(), below.end());
        if (stage.contains(next)) clear_slot(state_of(stage), next.slot);
        WorldAccess::remove_body(world, next);
        if (pending.empty()) return;
        next = pending.back();
    }
}

void Actor::remove() const { stage().world().remove(id()); }

} // namespace troupe
