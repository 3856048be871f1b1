#pragma once

#include "world/motion.hpp"

// If each of N movers in a heap took all N bodies along, a step would cost N². So when that begins
// to happen, those bodies and all within their reach become an island, whose bodies make the rest
// of their moves together, as do the props that touch them. An island lasts for one step.
namespace troupe::detail {

/// Fewer than this cost little, however often they are pushed or carried.
inline constexpr std::size_t many_bodies = 20;

/// A push of many bodies has looked at what is ahead of this one, perhaps to find it stuck.
void note_search(State& s, Slot slot);
/// Comes at the end of a turn.
void find_islands(State& s);

inline bool is_in_island(const State& s, Slot slot) {
    const Scratch* scratch = find_step_scratch(s, slot);
    return scratch != nullptr && scratch->in_island;
}

} // namespace troupe::detail
