#include "world/island.hpp"

#include "world/broad_phase.hpp"

#include <utility>

namespace troupe::detail {
namespace {

// More than a heap at rest needs, since what is stuck is searched again only after a move in it.
constexpr int most_searches = 8;
constexpr int most_shoves = 8;

void add_to_island(State& s, Slot slot) {
    const bool is_new = !std::exchange(step_scratch_of(s, slot).in_island, true);
    if (is_new && !s.status[slot].is(prop)) s.work->shore.push_back(slot); // no push passes a prop
}

// Over small gaps too, since a body at rest passes a push on across one.
void add_neighbours_to_island(State& s, Slot slot) {
    const Box& box = s.box(slot);
    const Box region = unite(used_reach(s, slot), grown(box, {pixel / 2, pixel / 2}));
    const auto enter = [&](const BodyIndex::Node& node) { return !overlap(node.core, box); };
    for_each_nearby(s, slot, region, enter, [&](Slot other) {
        if (is_in_island(s, other) || s.status[other].is(attached)) return;
        if (is_solid_either_way(s, slot, other) && overlap(used_reach(s, other), region) &&
            !overlap(s.box(other), box))
            add_to_island(s, other);
    });
}

// Crates that shove each other are soon all doing so, and two movers are enough to tell.
void note_shove(State& s, Slot slot, Slot mover) {
    Scratch& scratch = step_scratch_of(s, slot);
    if (scratch.in_island || std::exchange(scratch.shover, mover) == mover) return;
    scratch.shoves += is_crate(s, slot) && !s.status[mover].is(prop) ? most_shoves / 2 : 1;
    if (scratch.shoves >= most_shoves) add_to_island(s, slot);
}

} // namespace

void note_search(State& s, Slot slot) {
    if (++step_scratch_of(s, slot).searches == most_searches) add_to_island(s, slot);
}

void find_islands(State& s) {
    Workspace& work = *s.work;
    const Slot mover = work.turn.mover;
    if (work.displaced.size() >= many_bodies && mover != nobody) {
        for (const Slot slot : work.displaced) {
            if (slot != mover) note_shove(s, slot, mover);
        }
    }
    while (!work.shore.empty()) {
        const Slot slot = work.shore.back();
        work.shore.pop_back();
        add_neighbours_to_island(s, slot);
    }
}

} // namespace troupe::detail
