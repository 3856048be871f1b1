#include "stage/rooms/exits.hpp"

#include "content/levels.hpp"
#include "content/map_index.hpp"
#include "content/settings.hpp"
#include "core/errors.hpp"
#include "stage/state.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

std::string text_named(const MapObject& object, std::string_view name) {
    const Property* property = find_setting(object.properties.all, name);
    if (property == nullptr) return {};
    // A Tiled object's id, in a property that takes only numbers.
    const bool is_id = property->kind == Property::Kind::number && property->text.empty();
    return is_id ? std::to_string(rounded(property->number)) : property->text;
}

std::optional<Entrance> destination_of(const MapObject& door) {
    Entrance to{text_named(door, "room"), text_named(door, "door")};
    const Property* reference = nullptr;
    for (const Property& property : door.properties.all) {
        if (property.kind != Property::Kind::object || property.text.empty()) continue;
        // One called `door` is meant, whatever else it refers to.
        if (is_same_name(property.name, "door") || (reference == nullptr && to == Entrance{}))
            reference = &property;
    }
    if (reference != nullptr) {
        const Property* level = reference->find("level");
        to = {level != nullptr ? level->text : to.room, reference->text};
    }
    return to != Entrance{} ? std::optional(to) : std::nullopt;
}

Rect doorway_of(const Layout& projection, const MapObject& door) {
    std::vector<Vec2> corners = door.outline();
    if (door.tile && is_isometric(projection)) corners = {door.at}; // its picture stands upright
    Rect way = ground_under(projection, corners);
    // A point or a line has no inside.
    if (way.width < 2) way = {way.center().x - 1, way.y, 2, way.height};
    if (way.height < 2) way = {way.x, way.center().y - 1, way.width, 2};
    return way;
}

bool is_in_doorway(Rect box, Rect way) {
    return box.empty() ? way.contains(box.center()) : way.overlaps(box);
}

// A door takes only one who walks into it, so nobody who is put there is sent back.
std::optional<Entrance> door_taken(const ActorView& hero, int player, const Context& ctx,
                                   const std::string& door_class, bool is_leaving) {
    const Stage& stage = hero.stage();
    const Layout& projection = state_of(stage).projection;
    const MapObject* entered = nullptr;
    const MapObject* used = nullptr;
    bool was_in_one = false;
    for (const MapObject* door : MapIndex::of_class(stage.map(), door_class)) {
        const Rect way = doorway_of(projection, *door);
        const bool now = is_in_doorway(hero.box(), way);
        const bool before = is_in_doorway(hero.box().moved(-hero.moved()), way);
        if (!(now || before) || !stage.has_object(*door) || !destination_of(*door)) continue;
        if (const std::string action = text_named(*door, "action"); !action.empty()) {
            if (now && ctx.input().pressed(action, player)) used = door;
            continue;
        }
        was_in_one = was_in_one || before;
        if (now || is_leaving) entered = door;
    }
    if (used == nullptr && (!was_in_one || is_leaving)) used = entered;
    if (used == nullptr) return {};
    const Map& map = stage.map();
    return at_place(one_line(map.level.name) + ": door " + one_line(used->id), [&] {
        Entrance to = *destination_of(*used);
        const auto there = room_map(ctx.assets(), map.id, to.room.empty() ? map.level.id : to.room);
        door_of(*there, to);
        to.room = there->level.id;
        return to;
    });
}

std::optional<Exit> edge_crossed(const Map& map, Vec2 place, Assets& assets) {
    const Rect bounds = to_rect(map.bounds);
    const Vec2 in_world = origin_of(map) + place;
    for (const LevelInfo& level : assets.levels(map.id)) {
        if (level.id == map.level.id || level.depth != map.level.depth ||
            level.world != map.level.world) {
            continue;
        }
        // A Tiled world may give no sizes, and an infinite map reaches past what it gives.
        const bool is_near =
            std::ranges::count(map.level.neighbours, level.id, &LevelInfo::Neighbour::id) > 0;
        if (!level.area.empty() && !is_near && !to_rect(level.area).contains(in_world)) continue;
        const auto next = assets.map(map.id, level.id);
        if (!to_rect(next->bounds).contains(in_world - origin_of(*next))) continue;
        const Vec2 past{std::max(bounds.x - place.x, place.x - bounds.right()),
                        std::max(bounds.y - place.y, place.y - bounds.bottom())};
        const Point edge = past.x >= past.y ? Point{place.x < bounds.x ? -1 : 1, 0}
                                            : Point{0, place.y < bounds.y ? -1 : 1};
        return Exit{{.room = level.id}, edge};
    }
    return {};
}

// A file property gives the path from the door's own map, and not from the world.
std::string level_called(const std::vector<LevelInfo>& levels, const std::string& room) {
    const auto last_part = [](std::string_view path) { return path.substr(path.rfind('/') + 1); };
    const auto has_file = [&](const LevelInfo& level) {
        return last_part(level.id) == last_part(room);
    };
    const bool by_file = std::ranges::count_if(levels, has_file) == 1;
    return by_file ? std::ranges::find_if(levels, has_file)->id : room;
}

} // namespace

bool is_of_class(const MapObject& object, std::string_view type) {
    return !type.empty() && is_same_name(object.type, type);
}

Vec2 place_on_map(const ActorView& actor) {
    return state_of(actor.stage()).projection.to_screen(actor.box().center());
}

std::optional<Exit> exit_of(const ActorView& hero, int player, const Context& ctx,
                            const std::string& door_class) {
    const Map& map = hero.stage().map();
    const Vec2 place = place_on_map(hero);
    const bool is_out = !to_rect(map.bounds).contains(place);
    if (is_out) {
        if (auto exit = edge_crossed(map, place, ctx.assets())) return exit;
    }
    const auto to = door_taken(hero, player, ctx, door_class, is_out);
    return to ? std::optional(Exit{*to}) : std::nullopt;
}

std::shared_ptr<const Map> room_map(Assets& assets, const std::string& file,
                                    const std::string& room) {
    return assets.map(file, level_called(assets.levels(file), room));
}

bool has_room(Assets& assets, const std::string& file, const std::string& room) {
    const std::vector<LevelInfo>& levels = assets.levels(file);
    const std::string name = level_called(levels, room);
    return std::ranges::any_of(levels,
                               [&](const LevelInfo& level) { return answers_to(level, name); });
}

const MapObject* door_of(const Map& map, const Entrance& entrance) {
    if (entrance.door.empty()) return nullptr;
    const auto lacks = [&](MapIndex::Key key) {
        return MapIndex::objects(map, key, entrance.door).empty();
    };
    if (entrance.at && lacks(&MapObject::id) && lacks(&MapObject::name)) return nullptr;
    return &map.object(entrance.door);
}

} // namespace troupe::detail
