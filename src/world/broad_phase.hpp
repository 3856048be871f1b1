#pragma once

#include "world/wedge.hpp"

// The broad phase. Two bodies are neighbours when their reaches overlap and their tags concern each
// other. Throughout a step, each body either has all its neighbours in its list or is marked
// crowded and searches the index. Most have none, and move with no search at all.
namespace troupe::detail {

/// Finds all neighbours at once, from the reaches as planned.
void find_neighbours(State& s);

void link_neighbours(State& s, Slot a, Slot b);
void mark_crowded(State& s, Slot slot);
/// Links a body to everything within its reach.
void link_all_in_reach(State& s, Slot slot);

/// Widens a body's reach, if need be, before it is taken somewhere that it did not plan to go.
inline void cover(State& s, Slot slot, const Box& region) {
    if (contains(s.reach[slot], region)) return;
    s.reach[slot] = unite(s.reach[slot], region);
    s.status[slot].mark(slow_path);
    s.work->index.grow(s, slot);
    link_all_in_reach(s, slot);
}

/// Calls `visit(other)` for each neighbour whose reach overlaps the region, and perhaps for others,
/// in no fixed order. `enter` may turn down parts of the index that cannot matter. The visitor may
/// shrink the region.
template <class Enter, class Visit>
void for_each_nearby(State& s, Slot slot, const Box& region, Enter enter, Visit visit) {
    const Filter& filter = s.filter(slot);
    if (filter.presence == Presence::none) return;
    cover(s, slot, region);
    const Status& status = s.status[slot];
    if (!status.marked(crowded)) {
        for (std::size_t i = 0; i < status.step.neighbours; ++i) visit(s.work->neighbours[slot][i]);
        return;
    }
    s.work->index.search(
        s, region,
        [&](const BodyIndex::Node& node) {
            return filter.concerns(node.tags, node.listens) && enter(node);
        },
        [&](Slot other) {
            const Filter& theirs = s.filter(other);
            if (other != slot && theirs.presence != Presence::none &&
                filter.concerns(theirs.tags, theirs.listens)) {
                visit(other);
            }
        });
}

/// The same for just those whose box overlaps the region.
template <class Enter, class Visit>
void for_each_neighbour(State& s, Slot slot, const Box& region, Enter enter, Visit visit) {
    for_each_nearby(s, slot, region, enter, [&](Slot other) {
        if (overlap(s.box(other), region)) visit(other);
    });
}

/// Calls `visit(other, gap)` for each neighbour that the box reaches within `last_gap`, which the
/// visitor may lower. What the box already overlaps is not ahead of it.
template <class Visit>
void for_each_ahead(State& s, Slot slot, const Box& box, Way way, const Distance& last_gap,
                    Visit visit) {
    Box strip = strip_ahead(box, way, last_gap + 1);
    for_each_nearby(
        s, slot, strip, [&](const BodyIndex::Node& node) { return way.gap(box, node.core) >= 0; },
        [&](Slot other) {
            if (!overlap(s.box(other), strip) && !enters_wedge(s, slot, strip, way, other)) return;
            const Distance gap = way.gap(box, s.box(other));
            if (gap < 0) return;
            visit(other, gap);
            strip = strip_ahead(box, way, last_gap + 1);
        });
}

} // namespace troupe::detail
