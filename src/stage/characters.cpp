#include "stage/characters.hpp"

#include "content/collision.hpp"
#include "stage/animation.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace troupe {
namespace detail {
namespace {

std::optional<CharacterId> known_character(const StageState& s, const std::string& name) {
    for (std::size_t i = 1; i < s.roles.size() && !name.empty(); ++i) {
        if (s.roles[i]->repertoire->character->name == name) return s.roles[i]->id;
    }
    return {};
}

CharacterId add_role(Stage& stage, const std::shared_ptr<const Character>& character) {
    StageState& s = state_of(stage);
    if (s.roles.size() > std::numeric_limits<std::uint16_t>::max()) {
        throw Error("a stage has room for 65,535 characters");
    }
    const CharacterId id = character_id(s.roles.size(), character->name);
    s.roles.emplace_back(
        Role{rehearse(character, stage.world(), s.state_names), character->tuning, {}, id});
    return id;
}

// The game's own tuning outlasts a reload, unless the file changes that same figure.
void retune(Tuning& tuning, const Tuning& was, const Tuning& now) {
    for (const auto figure : {&Tuning::speed, &Tuning::acceleration, &Tuning::deceleration}) {
        if (was.*figure != now.*figure) tuning.*figure = now.*figure;
    }
    if (was.z_gravity != now.z_gravity) tuning.z_gravity = now.z_gravity;
}

void adopt_character(Stage& stage, CharacterId id, std::shared_ptr<const Character> character) {
    StageState& s = state_of(stage);
    Role& role = s.role(id);
    const std::shared_ptr<const Repertoire> old = role.repertoire;
    role.repertoire = rehearse(std::move(character), stage.world(), s.state_names);
    const Character& now = *role.repertoire->character;
    retune(role.tuning, old->character->tuning, now.tuning);
    for (const Actor actor : stage.actors({.character = id})) {
        fit_body(actor, old->body);
        start_animation(*role.repertoire, record_of(actor));
        if (now.control != old->character->control)
            stage.control(actor.id(), now.control, now.player);
    }
}

std::optional<Perspective> perspective_of(const Map& map) {
    const auto bands = map.objects_of("perspective");
    if (bands.empty()) return {};
    const MapObject& band = *bands.back();
    return Perspective{band.box().y, band.properties.number("top_scale", 0.5), band.box().bottom(),
                       band.properties.number("bottom_scale", 1)};
}

void adopt_map(Stage& stage, std::shared_ptr<const Map> map) {
    StageState& s = state_of(stage);
    const std::shared_ptr<const Map> old = s.level.shared_map();
    s.level.adopt(stage.world(), std::move(map));
    const std::optional<Rect> bounds = stage.camera().bounds;
    const std::optional<Perspective> perspective = s.perspective;
    settle_on_map(stage);
    if (bounds != to_rect(old->bounds)) stage.camera().bounds = bounds;
    if (perspective != perspective_of(*old)) s.perspective = perspective;

    const auto moved_layer = [&](int layer) {
        const int above = layer - static_cast<int>(old->layers.size());
        if (above >= 0) return static_cast<int>(stage.map().layers.size()) + above;
        const int same = counterpart(*old, layer, stage.map());
        return same >= 0 ? same : s.default_layer;
    };
    const std::vector<bool> sorted = std::exchange(s.sorted_layers, {});
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (sorted[i]) stage.sort_by_feet(moved_layer(static_cast<int>(i)));
    }
    for (const Actor actor : stage.actors()) {
        actor.set_layer(moved_layer(actor.layer()));
        if (!record_of(actor).has(dressed)) continue;
        ActorExtra& extra = s.extra(actor.id().slot);
        extra.tile = translated(extra.tile, *old, stage.map());
    }
}

} // namespace

std::optional<CharacterId> find_character(Stage& stage, Assets& assets, const std::string& name) {
    if (const auto known = known_character(state_of(stage), name)) return known;
    const auto loaded = assets.find_character(name, stage.map().id);
    if (!loaded) return {};
    // A name with a folder in it loads a character whose own name has none.
    const auto known = known_character(state_of(stage), loaded->name);
    const bool same = known && state_of(stage).role(*known).repertoire->character->id == loaded->id;
    if (same) return known;
    if (known)
        throw Error(one_line(loaded->id) + ": the stage already has a character " +
                    quote(loaded->name));
    return add_role(stage, loaded);
}

void fit_body(Actor actor, const BodyDef& was) {
    const ActorRecord& record = record_of(actor);
    const BodyDef& now = state_of(actor.stage()).role(record).repertoire->body;
    const Body body = actor;
    if (!record.has(own_box)) body.set_box({now.offset.x, now.offset.y, now.size.x, now.size.y});
    if (!record.has(own_tags)) body.set_tags(now.tags);
    // What the two agree on stays as the game has left it.
    if (now.solid != was.solid) body.set_solid(now.solid);
    if (now.heeds != was.heeds) body.set_heeds(now.heeds);
    if (now.mass != was.mass) body.set_mass(now.mass);
    if (now.gravity_scale != was.gravity_scale) body.set_gravity_scale(now.gravity_scale);
    if (now.prop != was.prop) body.set_prop(now.prop);
    if (now.one_way != was.one_way) body.set_one_way(now.one_way);
    if (now.carries != was.carries) body.set_carries(now.carries);
    if (now.pushable != was.pushable) body.set_pushable(now.pushable);
}

void adopt_reloaded_assets(Stage& stage, Assets& assets) {
    StageState& s = state_of(stage);
    if (std::exchange(s.assets_version, assets.version()) == assets.version()) return;
    // A file can be sound and still not fit this stage, so each change is tried on a copy first.
    const auto attempt = [&](const std::string& name, auto adopt) {
        try {
            Stage trial = stage;
            adopt(trial);
        } catch (const Error& error) {
            return assets.add_fault(one_line(name) + ": " + error.what());
        }
        adopt(stage);
    };
    if (const Map& map = stage.map(); assets.has_loaded(map)) {
        const auto latest = assets.latest(map);
        if (latest.get() != &map) attempt(latest->id, [&](Stage& on) { adopt_map(on, latest); });
    }
    for (std::size_t i = 1; i < s.roles.size(); ++i) {
        const auto current = s.roles[i]->repertoire->character;
        if (current->id.empty()) continue;
        const auto latest = assets.character(current->id);
        if (latest == current) continue;
        attempt(latest->id, [&](Stage& on) { adopt_character(on, s.roles[i]->id, latest); });
    }
}

void settle_on_map(Stage& stage) {
    StageState& s = state_of(stage);
    const Map& map = stage.map();
    if (!map.bounds.empty()) stage.camera().bounds = to_rect(map.bounds);
    s.default_layer = static_cast<int>(map.layers.size());
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const Layer& layer = map.layers[i];
        if (layer.kind == Layer::Kind::objects && !is_collision_layer(layer))
            s.default_layer = static_cast<int>(i);
    }
    stage.set_perspective(perspective_of(map));
}

} // namespace detail

using namespace detail;

CharacterId Stage::add_character(Character character) {
    if (known_character(*state_, character.name)) {
        throw Error("add_character: the stage already has a character " + quote(character.name));
    }
    character.id.clear(); // a changed copy of a loaded one is the game's own, and is not reloaded
    return add_role(*this, std::make_shared<const Character>(std::move(character)));
}

CharacterId Stage::character(Context& ctx, const std::string& name) {
    if (const auto found = find_character(*this, ctx.assets(), name)) return *found;
    std::vector<std::string> known;
    for (std::size_t i = 1; i < state_->roles.size(); ++i)
        known.push_back(state_->roles[i]->repertoire->character->name);
    const auto near = near_miss(name, known);
    throw Error("no character " + quote(name) + " was added, and there is no file " +
                quote(name + ".character.json") +
                (near ? "; did you mean " + quote(*near) + "?" : ""));
}

Hooks& Stage::hooks(CharacterId character) { return state_->role(character).hooks; }
Tuning& Stage::tuning(CharacterId character) { return state_->role(character).tuning; }

void Actor::set_character(CharacterId character) const {
    StageState& s = state_of(stage());
    const Repertoire& next = *s.role(character).repertoire;
    ActorRecord& record = record_of(*this);
    if (record.character == character) return;
    const BodyDef& was = s.role(record).repertoire->body;
    record.character = character;
    fit_body(*this, was);
    start_animation(next, record);
}

} // namespace troupe
