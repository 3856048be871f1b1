#include <troupe/stage/rooms.hpp>

#include "content/levels.hpp"
#include "core/notes.hpp"
#include "stage/adoption.hpp"
#include "stage/characters.hpp"
#include "stage/rooms/arrival.hpp"
#include "stage/rooms/exits.hpp"
#include "stage/views.hpp"
#include "world/access.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <ranges>

namespace troupe {

using namespace detail;

namespace {

const MapObject* placed_hero(const Map& map, const RoomsDef& def, Assets* assets = nullptr) {
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            if (is_of_class(object, def.hero_class)) return &object;
            const auto character =
                assets != nullptr ? assets->find_character(object.type, map.id) : nullptr;
            if (character && character->control.index() != 0 && character->player != no_player)
                return &object;
        }
    }
    return nullptr;
}

// One that was saved has a place, and an update of the game may have renamed its room.
bool is_lost(const Entrance& entrance, Assets& assets, const std::string& file) {
    return entrance.at && !entrance.room.empty() && !has_room(assets, file, entrance.room);
}

void note_no_hero(const Map& map, const RoomsDef& def) {
    const MapObject* placed = placed_hero(map, def);
    note_once(
        label_of(map) + ": Rooms has no hero, so rooms.hero() is nobody: " +
        (placed != nullptr
             ? "the class " + quote(placed->type) + " names no character; mind its letter case"
             : "place an object of the class " + quote(def.hero_class) + ", or call rooms.spawn"));
}

void hand_on_camera(const Camera& from, Camera& to) {
    Camera camera = from;
    camera.bounds = to.bounds;
    camera.projection = to.projection;
    camera.look_at(camera.projection.to_grid(to.bounds.value_or(Rect{}).center()));
    to = camera;
}

void move_shot(Camera::Shot& shot, Point by) {
    shot.view = shot.view.moved(by);
    shot.eye += to_vec(by);
}

/// Empty while its screen is split.
std::optional<Camera::Shot> only_shot(const Stage& stage, Size canvas, const DrawFilter& filter) {
    const std::vector<Viewport> views = views_of(stage, Area::of({}, canvas), 1, filter);
    return views.size() == 1 ? std::optional(shot_of(stage, views.front(), 1)) : std::nullopt;
}

} // namespace

Rooms::Rooms(Context& ctx, std::string file, RoomsDef def)
    : file_(std::move(file)), def_(std::move(def)) {
    // Heroes are made where the world has them, and are then taken to the start.
    Assets& assets = ctx.assets();
    if (is_lost(def_.start, assets, file_)) {
        note_once(one_line(file_) + ": the saved entrance is to " + quote(def_.start.room) +
                  ", which is no longer a level, so the game starts where its hero is placed");
        def_.start = {};
    }
    std::shared_ptr<const Map> home = map_of(ctx, def_.start.room);
    for (std::size_t i = 0; placed_hero(*home, def_, &assets) == nullptr; ++i) {
        const std::vector<LevelInfo>& levels = assets.levels(file_);
        const bool has_none = i == levels.size();
        home = map_of(ctx, has_none ? def_.start.room : levels[i].id);
        if (has_none) break;
    }
    Passage passage{def_.start};
    const auto start = passage.to.room.empty() ? home : map_of(ctx, passage.to.room);
    const MapObject* hero_object = placed_hero(*start, def_, &assets);

    stage_ = make_room(ctx, home);
    for (const Actor actor : stage_.actors()) {
        if (actor.object() != nullptr && is_of_class(*actor.object(), def_.hero_class) && !hero())
            join(actor.id(), 0);
    }
    party_ = present_party();
    if (start != home) {
        stale_ = true;
        change_room(ctx, start);
    }
    const bool as_placed = hero_object != nullptr && passage.to.door.empty() && !passage.to.at;
    const ActorId placed = as_placed ? stage_.spawned_from(hero_object->id) : ActorId{};
    if (placed) {
        entrance_ = {.room = room().id, .at = stage_[placed].box().center()};
    } else {
        arrive(passage, {}, {});
    }
    // A camera that `set_up` has aimed stays so.
    if (!placed || !stage_.camera().is_aimed()) aim_cameras({});
    note_entry(ctx);
}

std::shared_ptr<const Map> Rooms::map_of(Context& ctx, const std::string& room_name) const {
    return room_map(ctx.assets(), file_, room_name);
}

bool Rooms::has_visited(std::string_view room_name) const {
    return visits_->contains(room_name) || std::ranges::binary_search(visited_names_, room_name);
}

template <class Change>
void Rooms::change_visits(Change change) {
    Visits visits = *visits_;
    change(visits);
    const auto name_of_visit = [](const auto& entry) -> auto& { return entry.second.name; };
    if (!std::ranges::equal(visits, *visits_, {}, name_of_visit, name_of_visit)) {
        std::vector<std::string> names(visits.size());
        std::ranges::transform(visits, names.begin(), name_of_visit);
        std::ranges::sort(names);
        visited_names_ = std::move(names);
    }
    visits_digest_ = Hasher().add(visits).value();
    visits_ = std::make_shared<const Visits>(std::move(visits));
}

void Rooms::reset(Context& ctx, const std::string& room_name) {
    const std::string id = map_of(ctx, room_name)->level.id;
    stale_ = stale_ || id == room().id;
    change_visits([&](Visits& visits) {
        if (const auto found = visits.find(id); found != visits.end())
            found->second = {found->second.name};
    });
}

void Rooms::reset_all() {
    stale_ = true;
    change_visits([](Visits& visits) {
        for (auto& [id, visit] : visits) visit = {visit.name};
    });
}

void Rooms::go(Context& ctx, Entrance to) {
    const auto map = map_of(ctx, to.room.empty() ? room().id : to.room);
    door_of(*map, to);
    if (to.at && !(length(*to.at) <= 1e9)) throw Error("go: the place must be finite");
    to.room = map->level.id;
    passage_ = {std::move(to)};
}

bool Rooms::tick(Context& ctx) {
    if (WorldAccess::calls(stage_.world()).busy())
        throw Error("Rooms::tick: called from inside the room's own tick or hook");
    if (ticks_left_ > 0) --ticks_left_;
    party_ = present_party();
    if (passage_) ctx.reaching(*this, [&] { pass(ctx, *std::exchange(passage_, {})); });
    if (ticks_left_ > 0) return false;

    left_behind_.reset();
    if (party_.empty() && stage_.ticks() == 0) note_no_hero(stage_.map(), def_);
    if (!party_.empty() && party_.front().player != no_player && !stage_.camera().is_aimed())
        stage_.camera().follow(party_.front().actor);
    ctx.reaching(*this, [&] { stage_.tick(ctx); });
    // The room changes only in the next tick, so that the game can see what came of this one.
    party_ = present_party();
    if (!passage_) find_exit(ctx);
    return true;
}

void Rooms::find_exit(Context& ctx) {
    for (const auto& [actor, player] : party_) {
        if (player == no_player || stage_[actor].state().any(state::dying | state::dead)) continue;
        const ActorId top = top_actor_of(stage_, actor);
        if (auto exit = exit_of(stage_[top], player, ctx, def_.door_class)) {
            passage_ = {std::move(exit->to), top, exit->edge};
            return;
        }
    }
}

void Rooms::pass(Context& ctx, const Passage& passage) {
    const std::shared_ptr<const Map> map = map_of(ctx, passage.to.room);
    const bool changes = map->level.id != room().id || stale_;
    Passage actual = passage;
    if (!stage_.contains(actual.leader))
        actual.leader = party_.empty() ? ActorId{} : top_actor_of(stage_, party_.front().actor);
    const Vec2 origin = origin_of(stage_.map());
    std::optional<Vec2> place;
    if (actual.leader && map->level.id != room().id && map->level.world == room().world)
        place = place_on_map(stage_[actual.leader]);

    const bool at_edge = passage.edge != Point{};
    Transition transition = at_edge ? def_.at_edges : def_.at_doors;
    if (at_edge) transition.toward = passage.edge;
    auto last_sight = def_.transition_ticks > 0 ? std::make_shared<Stage>(stage_) : nullptr;
    if (last_sight && transition.kind == Transition::Kind::slide) { // it shows both rooms at once
        for (const Member& member : party_) {
            for (const BodyId id : family_of(stage_.world(), top_actor_of(stage_, member.actor))) {
                if (const auto actor = last_sight->find(id)) actor->set_hidden(true);
            }
        }
    }

    std::vector<ActorId> framed = stage_.camera().targets();
    if (changes) {
        change_room(ctx, map);
    } else {
        NewIds same;
        for (const BodyId id : stage_.world().bodies()) same.emplace_back(id, id);
        set_new_ids(std::move(same));
    }
    for (ActorId& id : framed) id = new_id(id);
    actual.leader = new_id(actual.leader);
    arrive(actual, origin, place);
    aim_cameras(framed);
    transition_ = transition;
    edge_ = passage.edge;
    ticks_left_ = ticks_in_all_ = std::max(def_.transition_ticks, 0);
    left_behind_ = std::move(last_sight);
    note_entry(ctx);
}

Stage Rooms::make_room(Context& ctx, std::shared_ptr<const Map> map) const {
    Stage stage(std::move(map));
    WorldAccess::avoid_ids_of(stage.world(), stage_.world());
    if (!party_.empty()) hand_on_camera(stage_.camera(), stage.camera());
    for (const auto& [actor, player] : party_) {
        if (player > 0) hand_on_camera(stage_.camera(player), stage.camera(player));
    }

    // The room's own hero is only for starting there, and a companion is not left at home too.
    const std::string key = level_key(stage.map());
    for (const auto& [actor, player] : party_) {
        const Character* character = stage_[actor].character();
        const std::string* foreign = state_of(stage_).origins.foreign_level(actor);
        const MapObject* origin = key == (foreign != nullptr ? *foreign : level_key(stage_.map()))
                                      ? stage_[actor].object()
                                      : nullptr;
        for (const Layer& layer : stage.map().layers) {
            for (const MapObject& object : layer.objects) {
                const bool is_hero = is_of_class(object, def_.hero_class) ||
                                     (character != nullptr && is_of_class(object, character->name));
                if ((is_hero && player != no_player) ||
                    (origin != nullptr && origin->id == object.id))
                    stage.remove_object(object);
            }
        }
    }
    stage.spawn_objects(ctx);
    if (def_.set_up == nullptr) return stage;
    def_.set_up(stage, ctx);
    stage.spawn_objects(ctx);
    return stage;
}

void Rooms::change_room(Context& ctx, std::shared_ptr<const Map> map) {
    const auto visit = visits_->find(map->level.id);
    const bool is_kept = def_.keep && visit != visits_->end() && visit->second.stage;
    Stage next = is_kept ? *visit->second.stage : make_room(ctx, std::move(map));
    if (is_kept) {
        WorldAccess::avoid_ids_of(next.world(), stage_.world());
        take_reloaded_assets(next, ctx.assets());
        next.particles() = {};
    }

    NewIds ids;
    for (const Member& member : party_) {
        if (stage_.contains(member.actor))
            adopt_family(next, stage_, top_actor_of(stage_, member.actor), {}, ids);
    }
    set_new_ids(std::move(ids));
    for (Member& member : party_) member.actor = new_id(member.actor);
    const PlayerCameras& cameras = state_of(stage_).cameras;
    if (cameras.split != Split::never || is_kept) next.split_screen(cameras.split, cameras.line);

    change_visits([&](Visits& visits) {
        visits[next.map().level.id] = {next.map().level.name};
        if (!def_.keep || stale_) return;
        visits[room().id] = {room().name, std::make_shared<const Stage>(stage_),
                             Hasher().add(stage_).value()};
    });
    stage_ = std::move(next);
    stale_ = false;
}

void Rooms::arrive(const Passage& passage, Vec2 origin_before, std::optional<Vec2> place_before) {
    const Map& map = stage_.map();
    const Layout& projection = state_of(stage_).projection;
    const Rect bounds = to_rect(map.bounds);
    const MapObject* door = door_of(map, passage.to);
    std::optional<Vec2> at = door == nullptr ? passage.to.at : std::nullopt;
    if (door == nullptr && !at && place_before) {
        const Vec2 same = origin_before + *place_before - origin_of(map);
        if (bounds.contains(same) || passage.edge != Point{}) at = projection.to_grid(same);
    }
    const MapObject* object = door != nullptr || at ? door : placed_hero(map, def_);
    if (!at) at = projection.to_grid(object != nullptr ? object->box().center() : bounds.center());
    entrance_ = {room().id, object != nullptr ? object->id : "", at};

    std::vector<ActorId> tops;
    if (passage.leader) tops.push_back(passage.leader);
    for (const Member& member : party_) {
        const ActorId top = top_actor_of(stage_, member.actor);
        if (std::ranges::count(tops, top) == 0) tops.push_back(top);
    }
    for (const ActorId id : tops) {
        const Actor actor = stage_[id];
        put_near(actor, object != nullptr ? place_at(actor, *object) : *entrance_.at, passage.edge);
        if (id == tops.front()) entrance_.at = actor.box().center();
        if (passage.edge.y >= 0) continue;
        // The others could not follow if they began with a fall.
        actor.set_velocity(stage_[tops.front()].velocity());
        hop(actor, def_.hop.value_or(2.5 * map.layout.tile.height));
    }
}

void Rooms::aim_cameras(const std::vector<ActorId>& framed) {
    for (const auto& [actor, player] : std::views::reverse(party_)) {
        if (player != no_player) stage_.camera(player).follow(actor);
    }
    if (framed.size() > 1 && std::ranges::count(framed, ActorId{}) == 0) {
        stage_.camera().frame(framed);
    } else if (!party_.empty()) {
        stage_.camera().follow(party_.front().actor);
    }
    state_of(stage_).cameras.for_each(stage_.camera(), [](Camera& camera) {
        camera.cut();
        camera.stop_shaking();
    });
}

void Rooms::note_entry(Context& ctx) {
    if (!visits_->contains(room().id))
        change_visits([&](Visits& visits) { visits[room().id] = {room().name}; });
    if (def_.on_enter != nullptr) def_.on_enter(*this, ctx);
}

void Rooms::draw(Canvas& canvas, double slice, const DrawFilter& filter) const {
    if (ticks_left_ == 0) return stage_.draw(canvas, slice, filter);
    const double share = (ticks_in_all_ - ticks_left_ + slice) / ticks_in_all_;
    if (transition_.kind != Transition::Kind::slide) {
        (share < 0.5 ? *left_behind_ : stage_).draw(canvas, 1, filter);
        return transition_.cover(canvas, share);
    }
    const Size size = canvas.visible().size();
    std::optional<Camera::Shot> before = only_shot(*left_behind_, size, filter);
    std::optional<Camera::Shot> after = only_shot(stage_, size, filter);
    if (before && after && edge_ != Point{}) {
        // Both views move along the edge too, so that the rooms meet as they do in the world.
        const Vec2 apart = origin_of(stage_.map()) + to_rect(after->view).center() -
                           origin_of(left_behind_->map()) - to_rect(before->view).center();
        const Vec2 aside = edge_.x != 0 ? Vec2{0, apart.y} : Vec2{apart.x, 0};
        const Point gone = rounded(aside * Transition::slid(share));
        move_shot(*before, gone);
        move_shot(*after, gone - rounded(aside));
    }
    const auto picture = [&](const Stage& stage, const std::optional<Camera::Shot>& shot) {
        Image image(size);
        Canvas own(image);
        if (shot) {
            draw_shot(stage, own, *shot, 1, filter);
        } else {
            stage.draw(own, 1, filter);
        }
        return image;
    };
    transition_.draw(canvas, picture(*left_behind_, before), picture(stage_, after), share);
}

} // namespace troupe
