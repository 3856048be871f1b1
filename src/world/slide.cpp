#include "world/slide.hpp"

#include "world/broad_phase.hpp"

namespace troupe::detail {

void relocate(State& s, Slot slot, const Box& swept, const Box& to) {
    cover(s, slot, with_room_for_wedge(s, slot, to));
    s.meetings.move(s, slot, swept, to);
    s.place[slot].box = to;
    s.status[slot].mark(slow_path); // its planned reach no longer tells its move
    note_moved(s, slot);
}

void meet_bodies_on_the_way(State& s, const Move& move, Distance free) {
    for (const auto [gap, other] : s.work->ahead) {
        if (gap < free) {
            meet(s, move.slot, other, {.normal = move.way.back().vector()});
            // It has been pushed as far as it would go, and the mover goes on.
            if (buries(s, move.slot, other)) s.status[other].mark(crushed);
        } else if (gap == free && free < move.distance && holds_back(s, other, move)) {
            meet(s, move.slot, other, stop_of(s, move, free));
        }
    }
}

Distance look_ahead(State& s, const Move& move) {
    const Box& box = s.box(move.slot);
    Distance free = std::min(move.distance, room_in_confines(s, move.slot, box, move.way));
    free = std::min(free, first_cell_stop(s, move.slot, box, move.way, free).gap);

    auto& ahead = s.work->ahead;
    ahead.clear();
    Distance last_gap = std::min(free, move.distance - 1);
    for_each_ahead(s, move.slot, box, move.way, last_gap, [&](Slot other, Distance gap) {
        ahead.emplace_back(gap, other);
        if (holds_back(s, other, move)) free = last_gap = gap;
    });
    if (ahead.size() > 1) {
        std::erase_if(ahead, [&](const Ahead& each) { return each.gap > free; });
        sort_nearest_first(ahead);
    }
    return free;
}

void advance(State& s, const Move& move, Distance free) {
    if (s.tiles.tags().any(s.filter(move.slot).listens))
        meet_cells_on_the_way(s, s.tiles, s.box(move.slot), move, free);
    const Status& status = s.status[move.slot];
    const bool at_confines = free < move.distance && status.is(wants_contacts) &&
                             status.is(confined) && !status.is(prop) &&
                             free == room_in_confines(s, move.slot, s.box(move.slot), move.way);
    if (free > 0) {
        if (move.slot != s.work->turn.mover || status.is(carries)) note_displaced(s, move.slot);
        const Box to = shifted(s.box(move.slot), move.way, free);
        relocate(s, move.slot, unite(s.box(move.slot), to), to);
    }
    meet_bodies_on_the_way(s, move, free);
    if (at_confines) meet_confines(s, move.slot, stop_of(s, move, free));
}

Distance slide(State& s, const Move& move) {
    if (move.distance == 0) return 0;
    const Distance free = look_ahead(s, move);
    advance(s, move, free);
    return free;
}

void jump(State& s, Slot slot, Shift by) {
    meet_cells_here(s, slot);
    const Box from = s.box(slot);
    const Box to = shifted(from, by);
    relocate(s, slot, to, to);
    meet_cells_here(s, slot);

    auto& arrivals = s.work->ahead;
    arrivals.clear();
    for_each_neighbour(
        s, slot, to, [&](const BodyIndex::Node& node) { return !overlap(node.core, from); },
        [&](Slot other) {
            if (!overlap(s.box(other), from)) arrivals.emplace_back(0, other);
        });
    sort_nearest_first(arrivals);
    for (const Ahead& each : arrivals) {
        meet(s, slot, each.slot, {});
        if (buries(s, slot, each.slot)) add_suspect(s, each.slot);
    }
}

} // namespace troupe::detail
