#pragma once

#include "world/box.hpp"

// Where a game's doubles become units. Each refuses, in the name of `call`, what is not finite or
// is out of range.
namespace troupe::detail {

Spot checked_position(Vec2 position, const char* call);
/// The box of a body at `position`, given its box from the position.
Box checked_box(Spot position, Rect local, const char* call);
/// A rectangle of any finite size, cut down to the range of a Unit.
Box checked_region(Rect rect, const char* call);
double checked_mass(double mass, const char* call);
double checked_gravity_scale(double scale, const char* call);

[[noreturn]] void refuse(const char* call, const char* why);

} // namespace troupe::detail
