#include "world/family.hpp"

#include "world/reports.hpp"

#include <utility>

namespace troupe::detail {
namespace {

// It looks only for those who have something to learn, or to tell it, so a pile costs little.
void meet_overlaps(State& s, Slot slot) {
    meet_cells_here(s, slot);
    const Filter& filter = s.filter(slot);
    const Status& status = s.status[slot];
    if (!filter.tags && !filter.listens) return;
    const auto must_meet = [&](const BodyIndex::Node& node) {
        return node.unlogged || node.eager.any(filter.tags) || status.is(wants_contacts);
    };
    const auto enter = [&](const BodyIndex::Node& node) {
        return filter.concerns(node.tags, node.listens) &&
               (must_meet(node) || !status.step.logged || node.tags.any(eager_for(s, slot)));
    };
    auto& found = s.work->ahead;
    found.clear();
    s.work->index.search(s, s.box(slot), enter, [&](Slot other) {
        const BodyIndex::Node theirs = node_of(s, other);
        if (!must_meet(theirs)) s.work->index.note_old_news();
        if (other == slot || !overlap(s.box(other), s.box(slot)) ||
            !filter.concerns(theirs.tags, theirs.listens))
            return;
        s.meetings.enter(s, slot);
        if (must_meet(theirs)) {
            found.emplace_back(0, other);
        } else {
            tell(s, slot, other, {});
        }
    });
    sort_nearest_first(found);
    for (const Ahead& each : found) meet(s, slot, each.slot, {});
}

} // namespace

void link_child(State& s, Slot parent, Slot child, Spot offset) {
    s.extra(std::max(parent, child));
    Extra& link = s.extras[child];
    link.parent = parent;
    link.offset = offset;
    link.previous_sibling = nobody;
    link.next_sibling = std::exchange(s.extras[parent].first_child, child);
    if (link.next_sibling != nobody) s.extras[link.next_sibling].previous_sibling = child;
    s.status[parent].set(has_children, true);
    s.status[child].set(attached, true);
}

void unlink_child(State& s, Slot child) {
    Extra& link = s.extras[child];
    Extra& parent = s.extras[link.parent];
    const Slot before = link.previous_sibling;
    (before == nobody ? parent.first_child : s.extras[before].next_sibling) = link.next_sibling;
    if (link.next_sibling != nobody) s.extras[link.next_sibling].previous_sibling = before;
    s.status[link.parent].set(has_children, parent.first_child != nobody);
    s.status[child].set(attached, false);
    link.parent = link.next_sibling = link.previous_sibling = nobody;
}

// It is fewer steps up to the root than the root has descendants. Counting those alongside ends the
// search soon if either chain is short.
bool hangs_from(const State& s, Slot slot, Slot root) {
    for (Slot count = root; count != nobody; count = next_descendant(s, root, count)) {
        if (slot == root) return true;
        if (!s.status[slot].is(attached)) return false;
        slot = s.extras[slot].parent;
    }
    return false;
}

Box box_at_offset(const State& s, Slot child) {
    const Extra& link = s.extras[child];
    const Place& place = s.place[child];
    Shift by{};
    for (const int axis : {0, 1}) {
        const Distance wanted = Distance{s.place[link.parent].position()[axis]} + link.offset[axis];
        by[axis] =
            std::clamp(std::clamp(wanted, -position_limit, position_limit) - place.position()[axis],
                       -edge_limit - place.box.low[axis], edge_limit - place.box.high[axis]);
    }
    return shifted(place.box, by);
}

void place_children(State& s) {
    for (const Slot root : s.work->family) {
        for_each_descendant(s, root, [&](Slot child) {
            s.place[child].box = box_at_offset(s, child);
            s.reach[child] = unite(s.reach[child], s.box(child));
            s.status[child].unmark(waiting);
            s.work->index.grow(s, child);
        });
    }
    for (const Slot root : s.work->family) {
        for_each_descendant(s, root, [&](Slot child) { meet_overlaps(s, child); });
    }
}

} // namespace troupe::detail
