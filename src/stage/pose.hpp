#pragma once

#include "stage/state.hpp"

// What an actor looks like, and where.
namespace troupe::detail {

/// What it wears, or else its character's frame. Null if it has nothing to show.
const Picture* picture_of(const StageState& s, Slot slot);

/// Whether its state flips its picture.
inline bool is_flipped(const StageState& s, const ActorRecord& record) {
    return record.state.any(s.compiled(record).mirror);
}

/// A block of cells of a tile's sheet, with that tile at its top left.
Picture block_of(const Map& map, TileRef tile, Size block);

/// The box that its picture is scaled, turned and mirrored about, from the picture's corner: its
/// body's, or on isometric ground its character's, or else the whole picture.
Rect upright_box(const Stage& stage, ActorId id);

/// Where its picture's top left corner is on the screen, while it is on the ground. On isometric
/// ground, the upright box stands centred on the body's, with their lowest points level.
Point picture_corner(const Stage& stage, ActorId id, double slice = 1);

/// `at` is its picture's corner on the ground.
void draw_shadow(const Stage& stage, ActorId id, Canvas& canvas, Point at);

/// How it is drawn with no palette, if that takes no more than a mirror. Else it has no picture.
Placed plain_pose(const Stage& stage, ActorId id, Point at);

/// The default drawing. `palette` serves if the actor has none.
void draw_actor(const Stage& stage, ActorId id, Canvas& canvas, Point at, const Palette* palette);

/// Where a part of its sprite's frame is in the world: the box around it, as the picture is drawn.
Rect as_drawn(const ActorView& actor, Rect in_frame);

} // namespace troupe::detail
