#pragma once

#include "world/footing.hpp"
#include "world/slide.hpp"

// The short cut: a body whose reach holds no cell but unbroken ground needs no other rule.
namespace troupe::detail {

/// What the cells in a reach hold, to one who listens for some tags.
struct Underfoot {
    /// If all that they hold is a floor along their last row.
    Tags floor{};
    /// How far the reach goes into that floor. More than any fall, if they hold anything else.
    Unit depth = 0;
    /// Once it has made its move.
    Footing footing{};
};
inline constexpr Underfoot uneven{{}, highest_unit};
inline constexpr Underfoot open_air{{}, 0, footing_on({})};

[[gnu::always_inline]] inline Underfoot underfoot(const Tiles& tiles, const Tiles::Block& block,
                                                  const Box& reach, const Filter& filter) {
    if (block.corner == nullptr && block.lines == nowhere) [[unlikely]]
        return overlap(reach, tiles.bounds()) ? uneven : Underfoot{};
    const auto [above, last] = tiles.summary_of(block);
    if (above.any(filter.listens)) return uneven;
    if (!last.tags.any(filter.listens)) return open_air;
    if (last.floor != last.tags || !last.floor.any(filter.solid)) return uneven;
    return {last.floor, reach.high[1] - static_cast<Unit>(tiles.line_start(1, block.lines.high[1])),
            footing_on(tiles.cells().from_corner(block.lines.low[0], block.lines.high[1]))};
}

/// The same for a body that has kept its footing, and means to make that move.
[[gnu::always_inline]] inline Underfoot underfoot(const Tiles& tiles, Footing footing, Lanes by) {
    if (has_bit(footing, on_one_cell)) return {{}, highest_unit, footing};
    if (footing == open_air.footing || by[1] <= 0) return open_air;
    return {tiles.summary(kind_of(footing)).floor, by[1], footing};
}

/// The move that a body has planned, while its reach is still just its box and that move.
inline Lanes planned_move(Lanes box, Lanes reach) {
    const Lanes growth = reach - box;
    return growth + swapped(growth);
}

/// Whether the move ends on the floor, or there is none.
inline bool is_plain(Lanes by, Underfoot ground) { return ground.depth <= std::max(by[1], 0); }

inline void land(Status& status, Motion& motion, Tags met) {
    status.step.sides = down.side();
    status.touched |= met;
    lose_speed(motion, down);
}

[[gnu::always_inline]] inline void move_plainly(Status& status, const Filter& filter, Box& box,
                                                Motion& motion, Lanes by, Underfoot ground) {
    box = box_of(lanes_of(box) + by - (splat(ground.depth) & Lanes{0, -1, 0, -1}));
    status.step.footing = ground.footing;
    if (ground.floor) land(status, motion, ground.floor & filter.listens);
}

// These two are for a body that is not on the slow path. Each gives false, with nothing changed, if
// it needs `move_body` after all.

/// Tells of a plain move before it is made, as the full rules would.
bool report_plain_move(State& s, Slot slot, Spot by, Underfoot ground);
/// Makes a move that is not plain, or that reaches its confines, and tells of it.
bool move_unevenly(State& s, Slot slot, Spot by, Footing footing);

} // namespace troupe::detail
