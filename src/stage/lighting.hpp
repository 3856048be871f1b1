#pragma once

#include "gfx/light_map.hpp"
#include "stage/state.hpp"

// Gives a map of light what a stage has: its settings, its lights and what is in their way.
namespace troupe::detail {

Shading shading_of(const Stage& stage);

/// `eye` is the middle of the view, which places the lights of layers with parallax.
void add_lights(LightMap& light_map, const Stage& stage, Vec2 eye, double slice);

bool layer_glows(const Stage& stage, int layer);
/// By its own look or properties, whatever its layer does.
bool actor_glows(const Stage& stage, ActorId id);

} // namespace troupe::detail
