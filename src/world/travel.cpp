#include "world/broad_phase.hpp"
#include "world/slope_walk.hpp"

namespace troupe::detail {
namespace {

/// Moves a body among others that it may push or be stopped by.
class Pusher {
public:
    using Cells = Tiles;

    Pusher(State& s, Slot slot) : s_(s), slot_(slot) {}

    const Box& box() const { return s_.box(slot_); }
    const Tiles& cells() const { return s_.tiles; }
    CellStop first_stop(const Box& from, Way way, Distance distance) const {
        return first_cell_stop(s_, slot_, from, way, distance);
    }
    Distance slide(const Move& move, bool cleared = false, Distance /*open*/ = 0) const {
        return cleared ? detail::slide(s_, move) : push_and_slide(s_, move);
    }

    /// The body, if any, that leaves `nose` no more than `room` to rise. Lowers `room` to match.
    Slot body_overhead(const Box& nose, const Move& move, Distance rise, Distance& room) const {
        Distance last_gap = std::min(room, rise - 1);
        Slot ceiling = nobody;
        for_each_ahead(s_, slot_, nose, up, last_gap, [&](Slot other, Distance gap) {
            if (!stops(s_, other, slot_, up) || gives_way(s_, other, move)) return;
            ceiling = gap < room ? other : std::min(ceiling, other);
            room = last_gap = gap;
        });
        return ceiling;
    }

private:
    State& s_;
    Slot slot_;
};

} // namespace

[[gnu::noinline]] void meet_ceiling(State& s, Slot slot, const Box& nose, Slot ceiling,
                                    Distance depth) {
    const Touch touch{.normal = down.vector(), .depth = depth, .blocked = true, .pressed = true};
    if (ceiling != nobody) meet(s, slot, ceiling, touch);
    const Box above = strip_ahead(nose, up, 1);
    const Box astride = unite(above, shifted(above, down, 1)); // as a fence must be, to overlap
    const auto visit = [&](const Piece& piece, Point cell) {
        if (!piece.one_way && piece.overlaps(piece.fence ? astride : above))
            meet_cell(s, slot, piece, cell, [&] { return touch; });
    };
    s.tiles.for_each_piece(astride, s.filter(slot).solid, visit);
}

Distance travel(State& s, const Move& move, bool cleared) {
    const bool slopes = move.way.axis == 0 && s.tiles.slope_tags().any(s.filter(move.slot).solid);
    Pusher mover(s, move.slot);
    const Distance moved =
        slopes ? SlopeWalk(s, mover, move, cleared).run() : mover.slide(move, cleared);
    if (moved < move.distance) report_side(s, move.slot, move.way);
    return moved;
}

} // namespace troupe::detail
