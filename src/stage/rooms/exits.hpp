#pragma once

#include <troupe/stage/rooms.hpp>

// The ways out of a room. Places are in the map's pixels, also on isometric ground.
namespace troupe::detail {

/// In any letter case.
bool is_of_class(const MapObject& object, std::string_view type);

/// The middle of its box.
Vec2 place_on_map(const ActorView& actor);

/// Where the map's (0, 0) lies in its world.
inline Vec2 origin_of(const Map& map) { return to_vec(map.level.area.corner()); }

struct Exit {
    Entrance to{};
    /// The way across an edge, or zero for a door.
    Point edge{};
};

/// Where the last step has taken a hero, if out of the room.
std::optional<Exit> exit_of(const ActorView& hero, int player, const Context& ctx,
                            const std::string& door_class);

/// The map of a level, which may be named as a door names it.
std::shared_ptr<const Map> room_map(Assets& assets, const std::string& file,
                                    const std::string& room);
bool has_room(Assets& assets, const std::string& file, const std::string& room);

/// Null if it names none, or names one that is gone and has a place to fall back on.
const MapObject* door_of(const Map& map, const Entrance& entrance);

} // namespace troupe::detail
