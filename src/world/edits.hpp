#pragma once

#include "world/state.hpp"

// Changes to a body between steps, each keeping the filters and the index in step with it.
namespace troupe::detail {

void set_rules(State& s, Slot slot, const Rules& rules);

template <class Change>
void change_rules(State& s, Slot slot, Change change) {
    Rules rules = s.rules(slot);
    change(rules);
    set_rules(s, slot, rules);
}

/// Puts the box there as a jump, with all that is attached to it.
void put(State& s, Slot slot, const Box& box);
/// Gives the body that box without changing its position.
void reshape(State& s, Slot slot, Spot position, const Box& box);
void attach(State& s, Slot child, Slot parent, Spot offset);
void detach(State& s, Slot child);
void close_openings_of(State& s, Slot slot);

} // namespace troupe::detail
