#pragma once

#include "stage/state.hpp"

namespace troupe::detail {

/// The first part of a tick: ready-made controls set movement bits, then handlers run.
void apply_controls(Stage& stage, Context& ctx);
/// Once thrust is known: slips each controlled actor round a corner that it is about to clip.
void begin_slips(Stage& stage, const Context& ctx);
/// After the step: takes the slips back, and tells platformers whether they are airborne.
void finish_controls(Stage& stage);

/// Gives a world with a platformer default gravity, until the game adds its own.
void supply_gravity(Stage& stage);
void run_platformer(Actor actor, Controller& state, const Platformer& settings, const Context& ctx);

/// Whether the actor answers to its controls in this tick.
inline bool obeys(const Stage& stage, ActorId id) {
    const auto& actors = state_of(stage).actors;
    return stage.contains(id) && !actors[id.slot].has(resting) &&
           !actors[id.slot].state.any(state::dying | state::dead);
}

} // namespace troupe::detail
