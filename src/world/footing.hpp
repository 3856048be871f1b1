#pragma once

#include "world/tiles.hpp"

#include <troupe/world/detail/bodies.hpp>

// A body seldom leaves the cells that its last move looked at, and then it need not look again.
// Its `Footing` is the kind of cell that it stands on, which may be the empty one, and two bits.
// That is only a cache: a change to the body's rules, box or place, or to any cell, ends it.
namespace troupe::detail {

inline constexpr unsigned footing_kinds = 0x3f;
/// That cell alone holds it, as on a slope. Otherwise the last row is all one floor.
inline constexpr unsigned on_one_cell = 0x80;
/// That cell is the one under the left edge of its box, and not the right.
inline constexpr unsigned on_left_edge = 0x40;

/// Unknown for the few kinds that do not fit.
constexpr Footing footing_on(CellKind kind, unsigned bits = 0) {
    const unsigned number = static_cast<unsigned>(kind) + 1;
    return static_cast<Footing>(number <= footing_kinds ? number | bits : 0);
}
constexpr bool has_bit(Footing footing, unsigned bit) {
    return (static_cast<unsigned>(footing) & bit) != 0;
}
constexpr CellKind kind_of(Footing footing) {
    return static_cast<CellKind>((static_cast<unsigned>(footing) & footing_kinds) - 1);
}

/// Whether a body's footing holds for the reach of its next move.
[[gnu::always_inline]] inline bool keeps_footing(const Tiles& tiles, const Status& status,
                                                 const Box& last_reach, Box reach, Lanes by) {
    if (status.step.footing == Footing::unknown || status.marked(slow_path)) return false;
    if (has_bit(status.step.footing, on_one_cell))
        reach = with_room_to_climb(reach, std::abs(by[0]));
    return contains(tiles.bounds(), reach) &&
           contains(tiles.lines_of(last_reach), tiles.lines_of(reach));
}

} // namespace troupe::detail
