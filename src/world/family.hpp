#pragma once

#include "world/state.hpp"

// Bodies that are attached to others.
namespace troupe::detail {

void link_child(State& s, Slot parent, Slot child, Spot offset);
void unlink_child(State& s, Slot child);

/// Where a child's offset puts its box, held within the world's limits.
Box box_at_offset(const State& s, Slot child);

/// What follows `slot` among all that hangs from `root`, parents first, or nobody. Without
/// `descend`, it passes over what hangs from `slot`.
inline Slot next_descendant(const State& s, Slot root, Slot slot, bool descend = true) {
    if (descend && s.status[slot].is(has_children)) return s.extras[slot].first_child;
    while (slot != root && s.extras[slot].next_sibling == nobody) slot = s.extras[slot].parent;
    return slot == root ? nobody : s.extras[slot].next_sibling;
}

/// Calls `visit(slot)` for all that hangs from a body, parents first, with no recursion.
template <class Visit>
void for_each_descendant(const State& s, Slot root, Visit visit) {
    for (Slot slot = next_descendant(s, root, root); slot != nobody;
         slot = next_descendant(s, root, slot))
        visit(slot);
}

/// Whether a body is `root`, or hangs from it at any depth.
bool hangs_from(const State& s, Slot slot, Slot root);

/// The end of a step: places what hangs from each of `work->family`, and meets what is there.
void place_children(State& s);

} // namespace troupe::detail
