#include "content/map_index.hpp"
#include "content/terrain.hpp"
#include "stage/characters.hpp"

#include <algorithm>
#include <utility>

namespace troupe {

using namespace detail;

namespace {

// Those that meet one of its conditions.
std::vector<BodyId> candidates_for(const Stage& stage, const Stage::Selection& selection) {
    if (selection.tags || (!selection.character && !selection.layer))
        return stage.world().bodies(selection.tags.value_or(Tags::all()));
    using enum ActorGroups::By;
    const auto group =
        selection.character
            ? ActorGroups::Group(character, CharacterTable::index_of(*selection.character))
            : ActorGroups::Group(layer, *selection.layer);
    const StageState& s = state_of(stage);
    std::vector<BodyId> ids;
    s.groups.for_each(group, s.actors, [&](Slot slot) {
        if (const ActorId id{slot, s.actors[slot].generation}; stage.world().contains(id))
            ids.push_back(id);
        return true;
    });
    return ids;
}

std::vector<ActorId> select(const Stage& stage, const Stage::Selection& selection) {
    const StageState& s = state_of(stage);
    const std::vector<ActorRecord>& actors = s.actors;
    std::vector<ActorId> ids = candidates_for(stage, selection);
    std::erase_if(ids, [&](ActorId id) {
        if (id.slot >= actors.size() || actors[id.slot].generation != id.generation) return true;
        const ActorRecord& record = actors[id.slot];
        return (selection.character && *selection.character != s.character(record).id) ||
               selection.layer.value_or(record.layer) != record.layer;
    });
    return ids;
}

bool is_busy(const Stage& stage) { return WorldAccess::calls(stage.world()).busy(); }

void refuse_replacing(const Stage& stage) {
    if (!is_busy(stage)) return;
    throw Error("a stage cannot be replaced from inside its own tick or hook; set a flag there, "
                "and replace the stage after stage.tick returns");
}

const std::shared_ptr<const Map>& no_map() {
    static const auto map = indexed(std::make_shared<const Map>());
    return map;
}

} // namespace

Stage::Stage() : Stage(no_map()) {}

Stage::Stage(std::shared_ptr<const Map> map, MapUse use) {
    if (!map) throw Error("Stage: the map is null");
    own_world();
    begin_on(indexed(std::move(map)), use);
}

Stage::Stage(Map map, MapUse use) : Stage(std::make_shared<const Map>(std::move(map)), use) {}

void Stage::own_world() {
    WorldAccess::hand_removals_to(world_, this, [](void* stage, BodyId id) {
        remove_from_stage(*static_cast<Stage*>(stage), id);
    });
}

void Stage::begin_on(std::shared_ptr<const Map> map, MapUse use) {
    world_.set_solid(world_.tag("wall"));
    WorldAccess::vouch_for(world_, world_.solid());
    state_ = Boxed(StageState(Level(std::move(map), use, world_)));
    if (use == MapUse::level && is_isometric(this->map().layout))
        state_->projection = this->map().layout;
    if (!this->map().bounds.empty()) camera_.bounds = to_rect(this->map().bounds);
    camera_.projection = state_->projection;
    apply_map_defaults(*this);
}

Stage::Stage(const Stage& other)
    : world_(other.world_), camera_(other.camera_), state_(other.state_) {
    own_world();
    if (is_busy(other)) leave_tick(*this);
}

Stage::Stage(Stage&& other) noexcept { // NOLINT(*-exception-escape): only memory
    own_world();
    take(other);
}

Stage::~Stage() {
    anchor_->stage = nullptr;
    ++anchor_->replacements;
    WorldAccess::calls(world_).keep_alive(state_, anchor_);
}

Stage& Stage::operator=(const Stage& other) {
    if (this == &other) return *this;
    refuse_replacing(*this);
    ++anchor_->replacements;
    ticked_.reset();
    world_ = other.world_;
    camera_ = other.camera_;
    state_ = other.state_;
    if (is_busy(other)) leave_tick(*this);
    return *this;
}

Stage& Stage::operator=(Stage&& other) { // NOLINT(*-noexcept-move-*,*-exception-escape)
    if (this == &other) return *this;
    refuse_replacing(*this);
    take(other);
    return *this;
}

void Stage::take(Stage& other) {
    if (is_busy(other)) { // it is still in use, so it is copied
        *this = other;
        return;
    }
    ++anchor_->replacements;
    ++other.anchor_->replacements;
    ticked_ = std::move(other.ticked_);
    if (ticked_) ticked_->object = this;
    world_ = std::move(other.world_);
    camera_ = std::exchange(other.camera_, {});
    Boxed<StageState> taken = std::move(other.state_);
    other.begin_on(no_map(), MapUse::level);
    state_ = std::move(taken); // last, since `other` may be the data of one of these actors
}

void Stage::join_checksum(Context& ctx) {
    const auto describe = [](const void* at) { return Value::of(*static_cast<const Stage*>(at)); };
    if (!ticked_) ticked_ = std::make_shared<detail::Ticked>(detail::Ticked{this, describe});
    detail::note_ticked(ctx, ticked_);
}

Particles& Stage::particles() { return state_->particles; }

std::int64_t Stage::ticks() const { return state_->ticks; }

States Stage::state(std::string_view name) { return state_->characters.claim_state(name); }

std::vector<std::string> Stage::state_names(States states) const {
    return state_->characters.state_names().names_of(states.bits);
}

// These are flattened, since a game calls them for each actor in each tick.
[[gnu::flatten]] bool Stage::contains(ActorId id) const { return is_actor(*this, id); }

[[gnu::flatten]] Actor Stage::operator[](ActorId id) {
    if (!contains(id)) std::as_const(*this)[id]; // which says why not
    return StageAccess::actor(*this, id);
}

ActorView Stage::operator[](ActorId id) const {
    if (world_.contains(id) && !contains(id))
        throw Error("that id names a plain body, not an actor; use stage.world()");
    return StageAccess::view(*this, id);
}

std::optional<Actor> Stage::find(ActorId id) {
    return contains(id) ? std::optional(StageAccess::actor(*this, id)) : std::nullopt;
}

std::optional<ActorView> Stage::find(ActorId id) const {
    return contains(id) ? std::optional(StageAccess::view(*this, id)) : std::nullopt;
}

ActorId Stage::spawned_from(std::string_view object_id) const {
    return state_->origins.actor_from(object_id, world_);
}

ActorRange<Actor> Stage::actors(const Selection& selection) {
    return {*this, select(*this, selection)};
}
ActorRange<ActorView> Stage::actors(const Selection& selection) const {
    return {*this, select(*this, selection)};
}
ActorRange<Actor> Stage::actors() { return actors({}); }
ActorRange<ActorView> Stage::actors() const { return actors({}); }
ActorRange<Actor> Stage::tagged(std::string_view tag_name) {
    return actors({.tags = world_.find_tag(tag_name)});
}
ActorRange<ActorView> Stage::tagged(std::string_view tag_name) const {
    return actors({.tags = world_.find_tag(tag_name)});
}

const Map& Stage::map() const { return state_->level.map(); }

TileRef Stage::tile(int layer, Point cell) const {
    return state_->level.layer(layer).cells.at(cell);
}

void Stage::set_tile(int layer, Point cell, TileRef tile) {
    state_->level.set_tile(world_, layer, cell, tile);
}

std::string Stage::terrain(int layer, Point cell, Point side) const {
    return std::string(detail::terrain_of(map(), tile(layer, cell), side));
}

void Stage::set_terrain(int layer, Point cell, std::string_view name, Point side) {
    state_->level.set_terrain(world_, layer, cell, name, side);
}

int Stage::add_layer(const std::string& name, std::optional<int> below) {
    const std::shared_ptr<const Map> old = state_->level.shared_map();
    state_->level.add_layer(world_, name, below);
    follow_map(*this, *old);
    return layer(name);
}

void Stage::remove_object(const MapObject& object) {
    const auto place = state_->level.place_of(object);
    if (!place) throw Error("remove_object: that object is of another map");
    state_->level.set_object(world_, *place, ObjectState::removed);
}

bool Stage::has_object(const MapObject& object) const {
    const auto place = state_->level.place_of(object);
    return place &&
           state_->level.layers()[place->first].object(place->second) != ObjectState::removed;
}

std::vector<const MapObject*> Stage::objects_in(Rect box) const {
    return state_->level.objects_in(world_, box);
}

void Stage::set_tag_rule(int layer, std::vector<std::string> (*rule)(const Tile&)) {
    state_->level.set_tag_rule(world_, layer, rule);
}

void Stage::show_layer(int layer, bool shown) { state_->level.show_layer(layer, shown); }

void Stage::sort_by_feet(int layer, bool on) {
    auto& sorted = state_->depth.sorted_layers;
    const std::size_t index = checked_layer(layer);
    sorted.resize(std::max(sorted.size(), index + 1));
    sorted[index] = on;
}

const std::optional<Perspective>& Stage::perspective() const { return state_->depth.perspective; }

void Stage::set_perspective(std::optional<Perspective> band) {
    const auto fair = [](double scale) { return scale > 0 && scale <= 64; };
    if (band && !(band->top < band->bottom && fair(band->top_scale) && fair(band->bottom_scale))) {
        throw Error(
            "a perspective band needs its top above its bottom, and scales above 0 and at most 64");
    }
    state_->depth.perspective = band;
    state_->slices.forget();
}

} // namespace troupe
