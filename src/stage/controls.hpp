#pragma once

#include "stage/state.hpp"

namespace troupe::detail {

/// The first part of a tick: ready-made controls set movement bits, then handlers run.
void apply_controls(Stage& stage, Context& ctx);
/// Once thrust is known: slips each controlled actor round a corner that it is about to clip.
void begin_slips(Stage& stage, const Context& ctx);
/// Takes the slips back out of the thrust.
void end_slips(Stage& stage);
/// After the step: ends the slips, and tells platformers what became of them.
void finish_controls(Stage& stage);

/// Gives a world with a platformer default gravity, until the game adds its own.
void supply_gravity(Stage& stage);
void run_platformer(Actor actor, Controller& state, const Platformer& settings, const Context& ctx);
/// If the game has sent it upward since the control last looked, that rise is no jump of its own:
/// the button can neither cut it short nor replace it.
void notice_launch(Actor actor, Controller& state);
void finish_platformer(Actor actor, Controller& state);

/// Whether the actor answers to its controls in this tick.
inline bool obeys(const Stage& stage, ActorId id) {
    const auto& actors = state_of(stage).actors;
    return stage.contains(id) && !actors[id.slot].has(resting) &&
           !actors[id.slot].state.any(state::dying | state::dead);
}

} // namespace troupe::detail
