#pragma once

#include "stage/animator.hpp"

namespace troupe::detail {

enum ActorFlag : std::uint16_t {
    hidden = 1 << 0,
    own_box = 1 << 1,
    own_tags = 1 << 2,
    own_hooks = 1 << 3,
    own_look = 1 << 4, // also if it wears a picture or a tile
    fixed_facing = 1 << 5,
    has_height = 1 << 6,     // has been off the ground on z
    keeps_contacts = 1 << 7, // its body does, because of a collide hook
    mirrored_child = 1 << 8, // changes sides with its parent
    paused = 1 << 9,         // left out of this tick

    // These are `Steering`'s.
    steering_thrust = 1 << 10, // its thrust came from steering, which so also brings it to rest
    fine_steering = 1 << 11,   // its way says more than its movement bits do
    mostly_vertical = 1 << 12, // is steered more up or down than sideways

    projected = 1 << 13, // is on isometric ground, so its movement and facing bits are turned
};

/// How far a thrust that the game set stands in for steering.
enum class ThrustHold : std::uint8_t {
    none,
    used,    // a step has had it, so a controller may take over
    renewed, // was set again as it stood, perhaps only to set the axis that has no speed
    set,
};

/// What every actor has. The loops of a tick touch nothing else of it.
struct ActorRecord {
    [[no_unique_address]] Animator animator; // the next two lie in its padding
    ThrustHold thrust_hold = ThrustHold::none;
    std::uint16_t layer = 0;
    States state;
    std::uint32_t generation = 0; // 0 if the slot has no actor
    std::uint16_t character = 0;  // its index in the `CharacterTable`
    std::uint16_t flags = 0;

    bool has(unsigned any_flag) const { return (flags & any_flag) != 0; }
    void set(unsigned flag, bool on) {
        flags = static_cast<std::uint16_t>(on ? flags | flag : flags & ~flag);
    }
};

} // namespace troupe::detail
