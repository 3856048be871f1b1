#include "stage/characters.hpp"

#include "content/tag_rules.hpp"
#include "stage/animation.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <utility>

namespace troupe {
namespace detail {
namespace {

void reload_character(Stage& stage, CharacterId id, std::shared_ptr<const Character> character) {
    StageState& s = state_of(stage);
    const std::shared_ptr<const CompiledCharacter> old = s.characters.at(id).compiled;
    s.characters.reload(id, std::move(character), stage.world());
    const Character& now = *s.characters.at(id).compiled->source;
    for (const Actor actor : stage.actors({.character = id})) {
        fit_to_character(actor, old->body);
        if (now.control != old->source->control) stage.control(actor.id(), now.control, now.player);
    }
}

std::optional<Perspective> perspective_of(const Map& map) {
    const auto bands = map.objects_of("perspective");
    if (bands.empty()) return {};
    const MapObject& band = *bands.back();
    return Perspective{band.box().y, band.properties.number("top_scale", 0.5), band.box().bottom(),
                       band.properties.number("bottom_scale", 1)};
}

void reload_map(Stage& stage, std::shared_ptr<const Map> map) {
    Level& level = state_of(stage).level;
    const std::shared_ptr<const Map> old = level.shared_map();
    level.reload(stage.world(), std::move(map));
    follow_map(stage, *old);
}

} // namespace

std::optional<CharacterId> find_character(Stage& stage, Assets& assets, const std::string& name) {
    CharacterTable& characters = state_of(stage).characters;
    if (const auto known = characters.find(name)) return known;
    const auto loaded = assets.find_character(name, stage.map().id);
    if (!loaded) return {};
    // A name with a folder in it loads a character whose own name has none.
    const auto known = characters.find(loaded->name);
    const bool same = known && characters.at(*known).compiled->source->id == loaded->id;
    if (same) return known;
    if (known)
        throw Error(one_line(loaded->id) + ": the stage already has a character " +
                    quote(loaded->name));
    return characters.add(loaded, stage.world());
}

void fit_to_character(Actor actor, const BodyDef& was) {
    StageState& s = state_of(actor.stage());
    const ActorRecord& record = record_of(actor);
    const BodyDef& now = s.compiled(record).body;
    const Body body = actor;
    s.slices.note_change(actor.id());
    if (!record.has(own_box))
        body.set_box(footprint(s.projection, {now.offset.x, now.offset.y, now.size.x, now.size.y}));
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
    s.origins.set_character(actor.id(), actor.character());
    actor.restart_animation();
}

void take_reloaded_assets(Stage& stage, Assets& assets) {
    StageState& s = state_of(stage);
    if (std::exchange(s.assets_version, assets.version()) == assets.version()) return;
    // A file can be sound and still not fit this stage, so each change is tried on a copy first.
    const auto attempt = [&](const std::string& name, auto reload) {
        try {
            Stage trial = stage;
            reload(trial);
        } catch (const Error& error) {
            return assets.add_fault(one_line(name) + ": " + error.what());
        }
        reload(stage);
    };
    if (const Map& map = s.level.loaded_map(); assets.has_loaded(map)) {
        const auto latest = assets.latest(map);
        if (latest.get() != &map) attempt(latest->id, [&](Stage& on) { reload_map(on, latest); });
    }
    for (std::size_t i = 1; i < s.characters.size(); ++i) {
        const auto current = s.characters[i].compiled->source;
        if (current->id.empty()) continue;
        const auto latest = assets.character(current->id);
        if (latest == current) continue;
        attempt(latest->id, [&](Stage& on) { reload_character(on, s.characters[i].id, latest); });
    }
}

void follow_map(Stage& stage, const Map& old) {
    StageState& s = state_of(stage);
    if (is_isometric(s.projection)) s.projection = stage.map().layout;
    const std::optional<Perspective> perspective = s.depth.perspective;
    apply_map_defaults(stage);
    s.cameras.for_each(stage.camera(), [&](Camera& camera) {
        if (camera.bounds == to_rect(old.bounds) && !stage.map().bounds.empty())
            camera.bounds = to_rect(stage.map().bounds);
        camera.projection = s.projection;
    });
    if (perspective != perspective_of(old)) s.depth.perspective = perspective;

    const auto moved_layer = [&](int layer) {
        const int above = layer - static_cast<int>(old.layers.size());
        if (above >= 0) return static_cast<int>(stage.map().layers.size()) + above;
        const int same = counterpart(old, layer, stage.map());
        return same >= 0 ? same : s.depth.default_layer;
    };
    const std::vector<bool> sorted = std::exchange(s.depth.sorted_layers, {});
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (sorted[i]) stage.sort_by_feet(moved_layer(static_cast<int>(i)));
    }
    for (const Actor actor : stage.actors()) {
        actor.set_layer(moved_layer(actor.layer()));
        const Slot slot = actor.id().slot;
        if (const TileRef tile = s.looks.worn(slot).tile)
            s.looks.edit_worn(slot, record_of(actor)).tile = translated(tile, old, stage.map());
    }
}

void apply_map_defaults(Stage& stage) {
    StageState& s = state_of(stage);
    const Map& map = stage.map();
    s.depth.default_layer = static_cast<int>(map.layers.size());
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const Layer& layer = map.layers[i];
        if (layer.kind == Layer::Kind::objects && !is_collision_layer(layer))
            s.depth.default_layer = static_cast<int>(i);
    }
    stage.set_perspective(perspective_of(map));
    s.lighting.follow(map);
}

} // namespace detail

using namespace detail;

CharacterId Stage::add_character(Character character) {
    if (state_->characters.find(character.name)) {
        throw Error("add_character: the stage already has a character " + quote(character.name));
    }
    character.id.clear(); // a changed copy of a loaded one is the game's own, and is not reloaded
    return state_->characters.add(std::make_shared<const Character>(std::move(character)), world_);
}

CharacterId Stage::character(Context& ctx, const std::string& name) {
    if (const auto found = find_character(*this, ctx.assets(), name)) return *found;
    const auto near = near_miss(name, state_->characters.names());
    throw Error("no character " + quote(name) + " was added, and there is no file " +
                quote(name + ".character.json") +
                (near ? "; did you mean " + quote(*near) + "?" : ""));
}

Hooks& Stage::hooks(CharacterId character) { return state_->characters.at(character).hooks; }
Tuning& Stage::tuning(CharacterId character) { return state_->characters.at(character).tuning; }

void Actor::set_character(CharacterId character) const {
    StageState& s = state_of(stage());
    const std::uint16_t index = CharacterTable::index_of(s.characters.at(character).id);
    ActorRecord& record = record_of(*this);
    if (record.character == index) return;
    const BodyDef& was = s.compiled(record).body;
    record.character = index;
    s.groups.note(id().slot, record);
    fit_to_character(*this, was);
}

} // namespace troupe
