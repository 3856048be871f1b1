#pragma once

#include "world/state.hpp"

namespace troupe::detail {

/// The short cut for a body with no neighbour, whose reach is therefore just its box and its move.
/// It covers the two commonest moves: through empty cells, and onto or along an unbroken floor.
/// For any other it changes nothing and returns false.
inline bool glide(State& s, Slot slot) {
    Box& box = s.place[slot].box;
    const Box& reach = s.reach[slot];
    Spot by{};
    for (const int axis : {0, 1}) {
        by[axis] = (reach.low[axis] - box.low[axis]) + (reach.high[axis] - box.high[axis]);
    }

    const Filter& filter = s.filter(slot);
    const Tiles& tiles = s.tiles;
    if (tiles.tags().any(filter.listens) && overlap(reach, tiles.bounds())) {
        if (!contains(tiles.bounds(), reach)) return false;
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
        if (const Tiles::Summary last = summary_of(bottom); last.tags.any(filter.listens)) {
            const Distance gap = tiles.line_start(1, bottom) - box.high[1];
            if (gap < 0 || last.floor != last.tags || !last.floor.any(filter.solid)) return false;
            by[1] = static_cast<Unit>(gap);
            s.status[slot].step.sides = down.side();
            s.status[slot].touched = last.tags & filter.listens;
            Motion& motion = s.motion[slot];
            motion.velocity.y = std::min(motion.velocity.y, 0.0);
            motion.thrust.y = std::min(motion.thrust.y, 0.0);
        }
    }
    for (const int axis : {0, 1}) {
        box.low[axis] += by[axis];
        box.high[axis] += by[axis];
    }
    return true;
}

} // namespace troupe::detail
