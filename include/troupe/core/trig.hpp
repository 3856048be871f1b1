#pragma once

#include <troupe/core/geometry.hpp>

// The standard functions differ in their last bits between platforms, which would split a replay.
// These use only +, -, * and /. Angles are radians, and turn clockwise on screen.
namespace troupe {

inline constexpr double pi = 3.141592653589793;

constexpr double radians(double degrees) { return degrees * (pi / 180); }

/// Within 1e-15 of the true value for angles up to a million.
double sine(double angle);
double cosine(double angle);

/// The vector of length 1 at that angle from the x axis.
Vec2 direction(double angle);
/// The angle of a vector, in [-pi, pi], as `atan2(v.y, v.x)`. Zero gives 0.
double angle_of(Vec2 v);
Vec2 rotated(Vec2 v, double angle);

} // namespace troupe
