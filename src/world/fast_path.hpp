#pragma once

#include "world/lanes.hpp"
#include "world/state.hpp"

namespace troupe::detail {

/// What the cells in a body's reach do to its move, if that is simple: nothing, or a landing on an
/// unbroken floor, which shortens `target` and is reported. Otherwise false, with nothing changed.
inline bool move_over_cells(State& s, Slot slot, const Filter& filter, Lanes& target) {
    const Tiles& tiles = s.tiles;
    const Box& reach = s.reach[slot];
    if (any(outside(lanes_of(reach), lanes_of(tiles.bounds()))))
        return !overlap(reach, tiles.bounds());
    const int left = tiles.line_of(0, reach.low[0]);
    const int right = tiles.line_of(0, reach.high[0] - 1);
    const int bottom = tiles.line_of(1, reach.high[1] - 1);
    // The ends apart from the middle: one column or two then take the same path.
    const auto summary_of = [&](int row) {
        const Tiles::Summary& first = tiles.summary_at(left, row);
        const Tiles::Summary& last = tiles.summary_at(right, row);
        Tiles::Summary sum{first.tags | last.tags, first.floor & last.floor};
        for (int column = left + 1; column < right; ++column) {
            sum.tags |= tiles.summary_at(column, row).tags;
            sum.floor &= tiles.summary_at(column, row).floor;
        }
        return sum;
    };
    for (int row = tiles.line_of(1, reach.low[1]); row < bottom; ++row) {
        if (summary_of(row).tags.any(filter.listens)) return false;
    }
    const Tiles::Summary last = summary_of(bottom);
    if (!last.tags.any(filter.listens)) return true;

    const auto floor = static_cast<Unit>(tiles.line_start(1, bottom));
    if (floor < s.box(slot).high[1] || last.floor != last.tags || !last.floor.any(filter.solid))
        return false;
    target -= lanes_of(Spot{0, reach.high[1] - floor});
    s.status[slot].step.sides = down.side();
    s.status[slot].touched = last.tags & filter.listens;
    Motion& motion = s.motion[slot];
    motion.velocity.y = std::min(motion.velocity.y, 0.0);
    motion.thrust.y = std::min(motion.thrust.y, 0.0);
    return true;
}

/// Where the box of a body ends up, if its reach is still just its box and its move.
inline Lanes planned_box(Lanes box, Lanes reach) {
    const Lanes growth = reach - box;
    return box + growth + swapped(growth);
}

} // namespace troupe::detail
