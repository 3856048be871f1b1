#include "world/broad_phase.hpp"

namespace troupe::detail {
namespace {

void add_paired(State& s, Slot slot) {
    s.work->paired.push_back(slot);
    s.meetings.enter(s, slot);
}

void add_neighbour(State& s, Slot slot, Slot other) {
    Status& status = s.status[slot];
    if (status.marked(crowded)) return;
    auto& list = s.work->neighbours[slot];
    const std::size_t count = status.step.neighbours;
    if (std::ranges::count(std::span(list).first(count), other) > 0) return;
    if (count == list.size()) return mark_crowded(s, slot);
    if (count == 0) add_paired(s, slot);
    list[count] = other;
    ++status.step.neighbours;
    status.mark(slow_path);
}

} // namespace

void mark_crowded(State& s, Slot slot) {
    Status& status = s.status[slot];
    if (status.step.neighbours == 0 && !status.marked(crowded)) add_paired(s, slot);
    status.mark(crowded | slow_path);
}

void link_neighbours(State& s, Slot a, Slot b) {
    const Filter& theirs = s.filter(b);
    if (a == b || theirs.presence == Presence::none) return;
    if (!s.filter(a).concerns(theirs.tags, theirs.listens)) return;
    add_neighbour(s, a, b);
    add_neighbour(s, b, a);
}

void link_all_in_reach(State& s, Slot slot) {
    const Filter& filter = s.filter(slot);
    if (filter.presence == Presence::none) return;
    s.work->index.search(
        s, s.reach[slot],
        [&](const BodyIndex::Node& node) { return filter.concerns(node.tags, node.listens); },
        [&](Slot other) { link_neighbours(s, slot, other); });
}

} // namespace troupe::detail
