#include "world/edits.hpp"

#include "world/family.hpp"

#include <utility>

namespace troupe::detail {
namespace {

// Up to this far from its position, a box stays within `max_edge` wherever the position is held.
constexpr Distance modest = edge_limit - position_limit;

void put_one(State& s, Slot slot, const Box& box) {
    keep_trail(s, slot);
    ++s.motions;
    Place& place = s.place[slot];
    place.box = s.reach[slot] = box;
    place.previous = place.position();
    s.status[slot].lag = {};
    s.status[slot].set(unsure | placed, true);
    s.work->index.displace(slot);
    close_openings_of(s, slot);
}

// All that hangs from a trailing child is trailing too, so no body is marked twice.
void mark_trailing(State& s, Slot top) {
    if (s.extras[top].trailing) return;
    s.trailing.push_back(top);
    for (Slot slot = top; slot != nobody;) {
        const bool was = std::exchange(s.extras[slot].trailing, true);
        slot = next_descendant(s, top, slot, !was);
    }
}

} // namespace

void catch_up(const Bodies& bodies) {
    if (bodies.trailing.empty()) return;
    State& s = state_of(const_cast<Bodies&>(bodies)); // a world never makes its state const
    const auto follow = [&](Slot child) {
        s.extras[child].trailing = false;
        put_one(s, child, box_at_offset(s, child));
    };
    for (const Slot top : std::exchange(s.trailing, {})) {
        if (!s.extras[top].trailing || s.extras[s.extras[top].parent].trailing) continue;
        follow(top);
        for_each_descendant(s, top, follow);
    }
}

void set_rules(State& s, Slot slot, const Rules& rules) {
    if (rules == s.rules(slot)) return;
    s.spelling.vouch_for({rules.tags});
    s.tag_index.retag(slot, {s.rules(slot).tags}, {rules.tags});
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
    if (s.extras[parent].trailing) return mark_trailing(s, child);
    put_one(s, child, box_at_offset(s, child));
    for (Slot below = s.extras[child].first_child; below != nobody;
         below = s.extras[below].next_sibling)
        mark_trailing(s, below);
}

void detach(State& s, Slot child) {
    if (!s.status[child].is(attached)) return;
    if (s.extras[child].trailing) catch_up(s);
    unlink_child(s, child);
    change_rules(s, child, [](Rules& rules) { rules.attached = false; });
}

void close_openings_of(State& s, Slot slot) {
    if (!s.status[slot].is(dropping)) return;
    s.openings.erase(s.openings.lower_bound({slot}), s.openings.lower_bound({slot + 1}));
    s.status[slot].set(dropping, false);
}

} // namespace troupe::detail
