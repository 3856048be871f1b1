// Actors coming and going.
#include "stage/animation.hpp"
#include "stage/characters.hpp"
#include "stage/pose.hpp"

#include <troupe/core/names.hpp>

#include <cmath>
#include <utility>

namespace troupe {

using namespace detail;

namespace {

void clear_slot(StageState& s, Slot slot) {
    s.actors[slot] = {};
    s.names.erase(slot);
    s.looks.erase(slot);
    s.controllers.erase(slot);
    s.hooks.erase(slot);
    s.heights.erase(slot);
    s.mounts.erase(slot);
    s.data.erase(slot);
}

// A point is where it stands. Any other object shows where its picture goes, by the bottom middle.
Vec2 place_for(const MapObject& object, const CompiledCharacter& compiled) {
    const Rect area = object.box();
    const BodyDef& body = compiled.body;
    const auto& sprite = compiled.source->sprite;
    const Vec2 feet = body.offset + Vec2{body.size.x / 2, body.size.y};
    if (!object.points.empty()) return object.at + object.points.front() - feet;
    const Vec2 base =
        sprite && !area.empty() ? Vec2{sprite->size.width / 2.0, 1.0 * sprite->size.height} : feet;
    return Vec2{area.center().x, area.bottom()} - base;
}

// Bodies do not turn, so this is the box around the object as the editor shows it.
Rect box_around(const MapObject& object) {
    const std::vector<Vec2> corners = object.outline();
    const Rect box = object.box();
    if (object.turn == 0 || corners.empty())
        return {box.x, box.y, std::abs(box.width), std::abs(box.height)};
    return MapObject{.points = corners}.box();
}

// Its tile stays stretched, turned and faded as it was in the map.
void look_like(Actor actor, const MapObject& object, Vec2 box_size) {
    const Vec2 corner = (box_size - object.size) / 2;
    state_of(actor.stage()).looks.edit_worn(actor.id().slot, record_of(actor)).area = {
        corner.x, corner.y, object.size.x, object.size.y};
    actor.look().turn = object.turn;
    actor.look().alpha = object.opacity;
}

void spawn_object(Stage& stage, CharacterId character, const MapObject& object, int layer) {
    StageState& s = state_of(stage);
    const CompiledCharacter& compiled = *s.characters.at(character).compiled;
    ActorDef def{
        .character = character, .at = to_vec(rounded(place_for(object, compiled))), .layer = layer};
    // A character with no picture is a zone, or wears the object's tile: the object gives its size.
    if (!compiled.source->sprite && !compiled.source->box) {
        const Rect box = box_around(object);
        def.at = box.corner();
        def.box = Rect{0, 0, box.width, box.height};
    }
    const Actor actor = stage.spawn(def);
    if (!compiled.source->sprite && object.tile) actor.wear(object.tile);
    if (def.box && object.tile) look_like(actor, object, def.box->size());
    if (compiled.source->sprite && object.tile.flip().x) actor.face(state::face_left);
    actor.restart_animation();
    actor.set_hidden(!object.visible);
    s.names.set(actor.id().slot, object.name);
    s.origins.add(actor.id(), {s.level.shared_map(), &object}, *compiled.source);
}

} // namespace

Actor Stage::spawn(const ActorDef& def) {
    StageState& s = *state_;
    const CompiledCharacter& compiled = *s.characters.at(def.character).compiled;
    const std::uint16_t layer = checked_layer(def.layer.value_or(s.depth.default_layer));
    refuse_name_in_use(*this, def.name);
    const Picture worn = def.tile ? block_of(map(), def.tile, def.block) : def.picture;

    BodyDef body = compiled.body;
    body.at = def.at;
    if (def.character == CharacterId{}) body.size = to_vec(worn.size());
    if (def.box) {
        body.offset = def.box->corner();
        body.size = def.box->size();
    }
    body.tags = def.tags.value_or(body.tags);
    const ActorId id = world_.spawn(body);

    if (id.slot >= s.actors.size()) s.actors.resize(id.slot + 1);
    if (s.actors[id.slot].generation != 0)
        clear_slot(s, id.slot); // the game has replaced the world
    ActorRecord& record = s.actors[id.slot];
    record.generation = id.generation;
    record.character = CharacterTable::index_of(def.character);
    record.state = compiled.start;
    record.layer = layer;
    record.set(own_box, def.box.has_value());
    record.set(own_tags, def.tags.has_value());
    record.animator.start(compiled.animations, record.state);
    if (!def.name.empty()) s.names.set(id.slot, def.name);

    const Actor actor = StageAccess::actor(*this, id);
    if (def.tile) {
        actor.wear(def.tile, def.block);
    } else if (!worn.size().empty()) {
        actor.wear(worn);
    }
    if (const auto& character = compiled.source; character && character->control.index() != 0) {
        control(id, character->control, character->player);
        const bool lost_target = camera_.target() && !world_.contains(camera_.target());
        if (character->player != no_player && (!camera_.is_aimed() || lost_target))
            camera_.follow(id);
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
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (state_->level.layer(index).object(i) != ObjectState::in_map) continue;
            const auto character = find_character(*this, ctx.assets(), objects[i].type);
            if (!character) continue;
            try {
                spawn_object(*this, *character, objects[i], index);
            } catch (const Error& error) {
                throw Error(one_line(map().id) + ": object " + one_line(objects[i].id) + ": " +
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
