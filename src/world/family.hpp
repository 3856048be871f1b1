#pragma once

#include "world/state.hpp"

// Bodies that are attached to others.
namespace troupe::detail {

void link_child(State& s, Slot parent, Slot child, Spot offset);
void unlink_child(State& s, Slot child);

/// Where a child's offset puts its box, held within the world's limits.
Box box_at_offset(const State& s, Slot child);

/// Calls `visit(slot)` for all that hangs from a body, parents first, with no recursion.
template <class Visit>
void for_each_descendant(const State& s, Slot root, Visit visit) {
    if (!s.status[root].is(has_children)) return;
    for (Slot slot = s.extras[root].first_child;;) {
        visit(slot);
        if (s.extras[slot].first_child != nobody) {
            slot = s.extras[slot].first_child;
            continue;
        }
        while (slot != root && s.extras[slot].next_sibling == nobody) slot = s.extras[slot].parent;
        if (slot == root) return;
        slot = s.extras[slot].next_sibling;
    }
}

/// The end of a step: places what hangs from each of `work->family`, and meets what is there.
void place_children(State& s);

} // namespace troupe::detail
