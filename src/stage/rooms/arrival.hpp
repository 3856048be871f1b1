#pragma once

#include <troupe/stage/stage.hpp>

// Putting an actor into a room.
namespace troupe::detail {

/// How hard it is pulled down, in px/s². A jumper brings its gravity only with its first tick, so
/// this counts on that.
double pull_on(const ActorView& actor);

/// Where the middle of its box goes: on the foot of a door if it falls, or else in the middle.
Vec2 place_at(const ActorView& actor, const MapObject& object);

/// Teleports the middle of its box there, or to the nearest place in the room where it fits. One
/// that came across an edge is first moved along that.
void put_near(Actor actor, Vec2 center, Point edge = {});

/// Has one that is rising against gravity rise at least that far.
void hop(Actor actor, double height);

} // namespace troupe::detail
