#pragma once

#include <troupe/core/geometry.hpp>

// LDtk's random numbers, to the bit, so that its rules pick the same tiles here.
namespace troupe::detail {

/// From 0 up to but not including `count`, which must be positive.
int ldtk_random(int seed, Point cell, int count);
/// Perlin noise. Only its sign is LDtk's, which is all that a rule asks.
double ldtk_noise(int seed, Vec2 at, int octaves);

} // namespace troupe::detail
