#pragma once

#include "stage/animator.hpp"

#include <troupe/content/character.hpp>
#include <troupe/world/world.hpp>

namespace troupe::detail {

/// A character with its names turned into one stage's bits. Copies of the stage share it.
struct CompiledCharacter {
    std::shared_ptr<const Character> source; // null for actors that have no character
    BodyDef body;
    States start = state::alive | state::face_right;
    States mirror;
    AnimationTable animations;
    double slice_radius = 0; // 0 if its sprite has no slices
};

/// Refuses a faulty character.
std::shared_ptr<const CompiledCharacter> compile(std::shared_ptr<const Character> character,
                                                 World& world, FlagNames& state_names);

} // namespace troupe::detail
