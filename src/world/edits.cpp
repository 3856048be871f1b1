#include "world/edits.hpp"

#include "world/family.hpp"

#include <utility>

namespace troupe::detail {
namespace {

// Up to this far from its position, a box stays within `max_edge` wherever the position is held.
constexpr Distance modest = edge_limit - position_limit;

void put_one(State& s, Slot slot, const Box& box) {
    Place& place = s.place[slot];
    place.box = s.reach[slot] = box;
    place.previous = place.position();
    s.status[slot].lag = {};
    s.status[slot].set(unsure | placed, true);
    s.work->index.displace(slot);
    close_openings_of(s, slot);
}

} // namespace

void set_rules(State& s, Slot slot, const Rules& rules) {
    if (rules == s.rules(slot)) return;
    Status& status = s.status[slot];
    s.filter_table.release(std::exchange(status.filter, s.filter_table.acquire(s.filters, rules)));
    status.set(prop, rules.prop);
    status.set(unsure, true);
    s.work->index.displace(slot);
}

void put(State& s, Slot slot, const Box& box) {
    put_one(s, slot, box);
    for_each_descendant(s, slot, [&](Slot child) { put_one(s, child, box_at_offset(s, child)); });
}

void reshape(State& s, Slot slot, Spot position, const Box& box) {
    Place& place = s.place[slot];
    place.box = box;
    bool is_huge = false;
    for (const int axis : {0, 1}) {
        place.offset[axis] = box.low[axis] - position[axis];
        is_huge = is_huge || std::abs(place.offset[axis]) + box.size(axis) > modest;
    }
    s.reach[slot] = unite(s.reach[slot], box);
    s.status[slot].set(huge, is_huge);
    s.status[slot].set(unsure, true);
    s.work->index.displace(slot);
    change_rules(s, slot, [&](Rules& rules) { rules.hollow = !has_area(box); });
}

void attach(State& s, Slot child, Slot parent, Spot offset) {
    if (s.status[child].is(attached)) {
        const Spot was = std::exchange(s.extras[child].offset, offset);
        if (was == offset) return;
    } else {
        link_child(s, parent, child, offset);
        s.status[child].set(sent, false);
        change_rules(s, child, [](Rules& rules) { rules.attached = true; });
    }
    put(s, child, box_at_offset(s, child));
}

void detach(State& s, Slot child) {
    if (!s.status[child].is(attached)) return;
    unlink_child(s, child);
    change_rules(s, child, [](Rules& rules) { rules.attached = false; });
}

void close_openings_of(State& s, Slot slot) {
    if (!s.status[slot].is(dropping)) return;
    const auto own = std::ranges::equal_range(s.openings, slot, {}, &Opening::slot);
    s.openings.erase(own.begin(), own.end());
    s.status[slot].set(dropping, false);
}

} // namespace troupe::detail
