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

void drop_name(StageState& s, ActorId id) {
    if (id.slot >= s.extras.size() || !s.extras[id.slot]) return;
    s.names.erase({std::exchange(s.extras[id.slot]->name, {}), id.slot});
}

void give_name(StageState& s, ActorId id, std::string name) {
    if (name.empty()) return;
    s.names.emplace(name, id.slot);
    s.extra(id.slot).name = std::move(name);
}

void refuse_name_in_use(const Stage& stage, const std::string& name, ActorId self) {
    for (const ActorId other : actors_named(stage, name, 2)) {
        if (other != self)
            throw Error("the name " + quote(name) +
                        " is in use; remove or rename that actor first");
    }
}

void vacate(StageState& s, Slot slot) {
    drop_name(s, {slot, s.actors[slot].generation});
    s.actors[slot] = {};
    if (slot < s.extras.size()) s.extras[slot] = {};
    if (slot < s.data.size()) s.data[slot] = {};
    if (slot < s.objects.size()) s.objects[slot] = nullptr;
}

// A point is where it stands. Any other object shows where its picture goes, by the bottom middle.
Vec2 place_for(const MapObject& object, const Repertoire& repertoire) {
    const Rect area = object.box();
    const BodyDef& body = repertoire.body;
    const auto& sprite = repertoire.character->sprite;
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
    ActorExtra& extra = state_of(actor.stage()).extra(actor.id().slot);
    extra.worn_area = {corner.x, corner.y, object.size.x, object.size.y};
    extra.look.turn = object.turn;
    extra.look.alpha = object.opacity;
}

void spawn_object(Stage& stage, CharacterId character, const MapObject& object, int layer) {
    StageState& s = state_of(stage);
    const Repertoire& repertoire = *s.role(character).repertoire;
    ActorDef def{.character = character,
                 .at = to_vec(rounded(place_for(object, repertoire))),
                 .layer = layer};
    // A character with no picture is a zone, or wears the object's tile: the object gives its size.
    if (!repertoire.character->sprite && !repertoire.character->box) {
        const Rect box = box_around(object);
        def.at = box.corner();
        def.box = Rect{0, 0, box.width, box.height};
    }
    const Actor actor = stage.spawn(def);
    const Slot slot = actor.id().slot;
    if (!repertoire.character->sprite && object.tile) actor.wear(object.tile);
    if (def.box && object.tile) look_like(actor, object, def.box->size());
    if (repertoire.character->sprite && object.tile.flip().x) actor.face(state::face_left);
    actor.restart_animation();
    actor.set_hidden(!object.visible);
    give_name(s, actor.id(), object.name);
    if (slot >= s.objects.size()) s.objects.resize(slot + 1);
    s.objects[slot] = {s.level.shared_map(), &object};
}

} // namespace

Actor Stage::spawn(const ActorDef& def) {
    StageState& s = *state_;
    const Repertoire& repertoire = *s.role(def.character).repertoire;
    const std::uint16_t layer = checked_layer(def.layer.value_or(s.default_layer));
    if (!def.name.empty()) refuse_name_in_use(*this, def.name, {});
    const Picture worn = def.tile ? block_of(map(), def.tile, def.block) : def.picture;

    BodyDef body = repertoire.body;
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
        vacate(s, id.slot); // its body was removed through the world
    ActorRecord& record = s.actors[id.slot];
    record.generation = id.generation;
    record.character = def.character;
    record.state = repertoire.start;
    record.layer = layer;
    record.set(own_box, def.box.has_value());
    record.set(own_tags, def.tags.has_value());
    start_animation(repertoire, record);
    give_name(s, id, def.name);

    const Actor actor = StageAccess::actor(*this, id);
    if (def.tile) {
        actor.wear(def.tile, def.block);
    } else if (!worn.size().empty()) {
        actor.wear(worn);
    }
    if (const auto& character = repertoire.character;
        character && character->control.index() != 0) {
        control(id, character->control, character->player);
        const bool bereft = camera_.target() && !world_.contains(camera_.target());
        if (!camera_.is_aimed() || bereft) camera_.follow(id);
    }
    return actor;
}

Actor Stage::spawn(Context& ctx, const std::string& character_name, Vec2 at) {
    return spawn(character(ctx, character_name), at);
}

void Stage::spawn_objects(Context& ctx) {
    for (int index = 0; index < std::ssize(map().layers); ++index) {
        const auto& objects = map().layers[static_cast<std::size_t>(index)].objects;
        std::vector<bool>& spawned = state_->level.layer(index).spawned;
        spawned.resize(objects.size());
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const auto character =
                spawned[i] ? std::nullopt : find_character(*this, ctx.assets(), objects[i].type);
            if (!character) continue;
            try {
                spawn_object(*this, *character, objects[i], index);
            } catch (const Error& error) {
                throw Error(one_line(map().id) + ": object " + one_line(objects[i].id) + ": " +
                            error.what());
            }
            spawned[i] = true;
        }
    }
}

void Actor::remove() const {
    World& world = stage().world();
    if (!world.contains(id())) return;
    std::vector<BodyId> pending;
    for (BodyId next = id();; pending.pop_back()) {
        const std::vector<BodyId> below = world[next].children();
        pending.insert(pending.end(), below.begin(), below.end());
        if (stage().contains(next)) vacate(state_of(stage()), next.slot);
        world.remove(next);
        if (pending.empty()) return;
        next = pending.back();
    }
}

void Actor::set_name(std::string name) const {
    if (name == this->name()) return;
    refuse_name_in_use(stage(), name, id());
    drop_name(state_of(stage()), id());
    give_name(state_of(stage()), id(), std::move(name));
}

} // namespace troupe
