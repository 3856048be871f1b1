#pragma once

#include "world/motion.hpp"
#include "world/reports.hpp"

// What a straight move does to the body that makes it.
namespace troupe::detail {

inline double speed_into(const State& s, const Move& move) {
    if (move.drive != Drive::own) return 0;
    const Motion& motion = s.motion[move.slot];
    const auto part = [way = move.way](Vec2 speed) {
        return std::max(0.0, way.sign * (way.axis == 0 ? speed.x : speed.y));
    };
    return part(motion.velocity) + part(motion.thrust);
}

/// How a move that had `free` to go meets what stops it.
inline Touch stop_of(const State& s, const Move& move, Distance free) {
    return {move.way.back().vector(), move.distance - free, speed_into(s, move), true, true};
}

/// Comes before the body goes `free` from that box.
template <class Cells>
void meet_cells_on_the_way(State& s, const Cells& cells, const Box& box, const Move& move,
                           Distance free) {
    const bool stopped = free < move.distance;
    const Distance seen = free + (stopped ? 1 : 0);
    const auto visit = [&](const Piece& piece, Point cell) {
        const auto at = approach(box, move.way, piece);
        if (!at) {
            if (piece.overlaps(box)) meet_cell(s, move.slot, piece, cell, overlapping);
        } else if (at->gap < free) {
            meet_cell(s, move.slot, piece, cell,
                      [&] { return Touch{.normal = move.way.back().vector()}; });
        } else if (stopped && at->gap == free && stops(s, piece, *at, move.slot, box, move.way)) {
            meet_cell(s, move.slot, piece, cell, [&] {
                Touch touch = stop_of(s, move, free);
                if (move.way == down && box.high[1] + free > piece.box.low[1])
                    touch.normal = piece.normal();
                return touch;
            });
        }
    };
    cells.scan(box, move.way, seen, s.filter(move.slot).listens, visit);
}

inline void lose_speed(Motion& motion, Way way) {
    for (Vec2* speed : {&motion.velocity, &motion.thrust}) {
        double& part = way.axis == 0 ? speed->x : speed->y;
        part = (way.sign > 0 ? part > 0 : part < 0) ? 0 : part;
    }
}

/// Puts the body at `to`, where it has come by way of `swept`. It meets nothing.
void relocate(State& s, Slot slot, const Box& swept, const Box& to);

/// Meets those in `work->ahead`, once the body has gone `free`.
void meet_bodies_on_the_way(State& s, const Move& move, Distance free);

} // namespace troupe::detail
