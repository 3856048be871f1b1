#pragma once

#include "core/bytes.hpp"

#include <troupe/content/assets.hpp>

// The fields of each type, in the order that a pack has them. One list serves for writing and for
// reading, so the two cannot disagree. A change here is a new version of the format.
namespace troupe::detail {

inline constexpr Envelope pack_envelope{"TROUPPAK", "pack", 1};

enum class PackEntry : std::uint8_t { levels, map, sprite, character, sound, bytes };

/// `T`, or `const T`.
template <class Given, class T>
concept Any = std::same_as<std::remove_const_t<Given>, T>;

// clang-format off
void fields(auto& io, Any<Vec2> auto& v) { io(v.x, v.y); }
void fields(auto& io, Any<Vec3> auto& v) { io(v.x, v.y, v.z); }
void fields(auto& io, Any<Point> auto& v) { io(v.x, v.y); }
void fields(auto& io, Any<Size> auto& v) { io(v.width, v.height); }
void fields(auto& io, Any<Rect> auto& v) { io(v.x, v.y, v.width, v.height); }
void fields(auto& io, Any<Area> auto& v) { io(v.x, v.y, v.width, v.height); }
void fields(auto& io, Any<Color> auto& v) { io(v.r, v.g, v.b, v.a); }
void fields(auto& io, Any<SourceFile> auto& v) { io(v.name, v.digest); }
void fields(auto& io, Any<Sound> auto& v) { io(v.rate, v.channels, v.samples, v.vorbis); }
void fields(auto& io, Any<Properties> auto& v) { io(v.all); }
void fields(auto& io, Any<Property> auto& v) {
    io(v.name, v.kind, v.number, v.text, v.color, v.point, v.items);
}

void fields(auto& io, Any<Frame> auto& v) { io(v.picture, v.milliseconds); }
void fields(auto& io, Any<Animation> auto& v) {
    io(v.name, v.first, v.last, v.direction, v.repeat, v.user_data);
}
void fields(auto& io, Any<SpriteBox::Key> auto& v) { io(v.frame, v.area, v.pivot, v.center); }
void fields(auto& io, Any<SpriteBox> auto& v) { io(v.name, v.keys, v.user_data); }
void fields(auto& io, Any<Sprite> auto& v) { io(v.id, v.size, v.frames, v.animations, v.boxes); }

void fields(auto& /*io*/, Any<std::monostate> auto& /*v*/) {}
void fields(auto& io, Any<TopDown> auto& v) { io(v.diagonals, v.corner_slip); }
void fields(auto& io, Any<Platformer> auto& v) {
    io(v.jump_height, v.jump_cut, v.coyote_ticks, v.buffer_ticks, v.corner_slip, v.drop_through,
       v.keep_lift_speed);
}
void fields(auto& io, Any<Tuning> auto& v) {
    io(v.speed, v.acceleration, v.deceleration, v.z_gravity);
}
void fields(auto& io, Any<AnimationRule> auto& v) {
    io(v.when, v.play, v.frames, v.loop, v.direction, v.milliseconds);
}
void fields(auto& io, Any<Character> auto& v) {
    io(v.name, v.sprite, v.box, v.tuning, v.tags, v.solid, v.heeds, v.mass, v.gravity_scale, v.prop,
       v.one_way, v.carries, v.pushable, v.states, v.start, v.mirror, v.animations, v.control,
       v.player, v.properties);
}

void fields(auto& io, Any<MapObject> auto& v) {
    io(v.id, v.name, v.type, v.shape, v.at, v.size, v.pivot, v.turn, v.points, v.text, v.tile,
       v.visible, v.opacity, v.properties);
}
void fields(auto& io, Any<Tile::Step> auto& v) { io(v.tile, v.until); }
void fields(auto& io, Any<Tile> auto& v) {
    io(v.picture, v.offset, v.fills_cell, v.keeps_shape, v.type, v.properties, v.collision,
       v.animation, v.tileset, v.id);
}
void fields(auto& io, Any<Tileset> auto& v) { io(v.name, v.properties, v.first, v.count); }
void fields(auto& io, Any<Decal> auto& v) {
    io(v.tile, v.box, v.pivot, v.turn, v.alpha, v.object, v.cell);
}
void fields(auto& io, Any<Layout> auto& v) {
    io(v.orientation, v.tile, v.right_to_left, v.bottom_to_top, v.rows, v.stagger_x, v.stagger_even,
       v.hex_side);
}
void fields(auto& io, Any<Layer> auto& v) {
    io(v.kind, v.name, v.type, v.groups, v.visible, v.opacity, v.tint, v.blend, v.offset,
       v.parallax, v.properties, v.layout, v.cells, v.ink, v.decals, v.objects, v.image, v.repeat_x,
       v.repeat_y);
}
void fields(auto& io, Any<LevelInfo::Neighbour> auto& v) { io(v.id, v.direction); }
void fields(auto& io, Any<LevelInfo> auto& v) { io(v.name, v.id, v.world, v.area, v.neighbours); }
void fields(auto& io, Any<Map> auto& v) {
    io(v.level, v.type, v.layout, v.cells, v.bounds, v.background, v.parallax_origin, v.properties,
       v.tilesets, v.tiles, v.layers);
}
// clang-format on

} // namespace troupe::detail
