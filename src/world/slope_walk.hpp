#pragma once

#include "world/motion.hpp"
#include "world/reports.hpp"

// Slopes. A move over them is cut into stretches, and each is made of straight moves: up and then
// across for a climb, across and then down for a descent.
namespace troupe::detail {

/// What cuts a climb short is met corner to corner, where no straight move would run into it.
void meet_ceiling(State& s, Slot slot, const Box& nose, Slot ceiling, Distance depth);

/// `Mover` makes the straight moves: see `Pusher` and `LoneMover`.
template <class Mover>
class SlopeWalk {
public:
    SlopeWalk(State& s, Mover& mover, const Move& move, bool cleared)
        : s_(s), mover_(mover), move_(move), cleared_(cleared) {}

    Distance run() {
        Distance left = move_.distance;
        while (left > 0 && !stopped_) left -= stretch(left);
        return move_.distance - left;
    }

private:
    using Cells = typename Mover::Cells;
    using Stop = CellStopIn<Cells>;

    struct Descent {
        typename Cells::Held slope{};
        Distance gap = 0; // until the trailing corner is on it
    };

    const Box& box() const { return mover_.box(); }

    // Like the legs of a diagonal move, the stretches of a body's own move keep it near its line.
    Distance longest() const {
        if (move_.drive != Drive::own) return move_.distance;
        return std::max(std::min(box().size(0), box().size(1)) / 2, move_.distance / most_legs + 1);
    }

    Distance stretch(Distance left) {
        const Stop stop = mover_.first_stop(box(), move_.way, left);
        if (stop.ramp && stop.gap == 0) return climb(stop, left);
        // A rider goes down with its carrier, and not with the ground.
        if (stop.gap > 0 && s_.status[move_.slot].marked(falling) &&
            move_.drive != Drive::carried) {
            const auto [slope, gap] = next_descent(stop.gap);
            if (slope) return gap > 0 ? across(gap, stop.gap) : descend(*slope, stop.gap);
        }
        return across(stop.ramp ? stop.gap : left, stop.gap);
    }

    // No cell stops it within `open`.
    Distance across(Distance distance, Distance open = 0) {
        const Distance moved = mover_.slide(move_.by(distance), cleared_, open);
        stopped_ = moved < distance;
        return moved;
    }

    // At a new height, other bodies are in the way than those that were pushed clear.
    Move vertical(Way way, Distance distance) {
        cleared_ = false;
        const Drive drive = move_.drive == Drive::pushed ? Drive::pushed
                            : way == up                  ? lifting_drive(s_, move_.slot)
                                                         : Drive::carried;
        return {move_.slot, way, distance, drive};
    }

    // Follows a slope, and those that join it, for up to `most`. Gives the way across and up. Were
    // a climb cut at a seam, it would slide out from under its load and then rise beside it.
    template <class Visit>
    Shift ascent(const Box& from, Stop ramp, Distance most, Visit visit) const {
        const Way way = move_.way;
        Box at = from;
        for (Distance run = 0;;) {
            visit(ramp);
            const Distance part = std::min(most - run, way.front(ramp.ramp->box) - way.front(at));
            run += part;
            at = shifted(at, way, part);
            at = shifted(at, up, at.high[1] - ramp.ramp->surface(at));
            ramp = run < most ? mover_.first_stop(at, way, most - run) : Stop{};
            if (!ramp.ramp || way.gap(at, ramp.ramp->box) > 0 ||
                ramp.ramp->surface(at) != at.high[1]) {
                return {run, Distance{from.high[1]} - at.high[1]};
            }
        }
    }

    Distance climb(const Stop& ramp, Distance left) {
        const Box from = box();
        const Shift whole = ascent(from, ramp, std::min(left, longest()), [](const Stop&) {});
        const Distance rise = whole[1];
        const Distance risen = mover_.slide(vertical(up, headroom_ahead(rise)));
        if (risen < rise) report_side(s_, move_.slot, up);
        report_side(s_, move_.slot, down);

        const Distance moved = across(whole[0]);
        const Shift done = ascent(from, ramp, moved, [&](const Stop& each) {
            meet_cell(s_, move_.slot, *each.ramp, each.cell, [&] {
                return Touch{.normal = each.ramp->normal(), .depth = rise, .pressed = true};
            });
        });
        mover_.slide(vertical(down, std::clamp<Distance>(risen - done[1], 0, risen)));
        // Back on the slope, it may fit under what it has just walked into.
        stopped_ = moved == 0;
        return moved;
    }

    // Rising first would carry the head past a ceiling that begins right in front of it.
    Distance headroom_ahead(Distance rise) {
        const Box nose = strip_ahead(box(), move_.way, 1);
        Distance room = mover_.first_stop(nose, up, rise).gap;
        if (rise <= 0) return 0;
        const Slot ceiling = mover_.body_overhead(nose, move_, rise, room);
        if (room < rise)
            meet_ceiling(s_, move_.slot, shifted(nose, up, room), ceiling, rise - room);
        return room;
    }

    Descent next_descent(Distance within) const {
        Descent next;
        const Way way = move_.way;
        const auto visit = [&](const Piece& piece, Point cell) {
            if (piece.uphill != -way.sign || way.rear(box()) >= way.front(piece.box)) return;
            const Distance gap = std::max<Distance>(way.rear(piece.box) - way.rear(box()), 0);
            if (gap >= within || piece.surface(shifted(box(), way, gap)) != box().high[1]) return;
            if (s_.tiles.bottom_of(cell) == box().high[1]) return; // its cell is above the feet
            if (!stops(s_, piece, {}, move_.slot, box(), down)) return;
            next = {Cells::hold(piece), gap};
            within = gap;
        };
        mover_.cells().scan(strip_ahead(box(), down, 1), way, within, s_.filter(move_.slot).solid,
                            visit);
        return next;
    }

    Distance descend(const Piece& slope, Distance free) {
        const Distance moved = across(
            std::min({free, longest(), move_.way.front(slope.box) - move_.way.rear(box())}), free);
        mover_.slide(vertical(down, slope.surface(box()) - box().high[1]));
        return moved;
    }

    State& s_;
    Mover& mover_;
    Move move_;
    bool cleared_;
    bool stopped_ = false;
};

} // namespace troupe::detail
