// Slopes. A move over them is cut into stretches, and each is made of straight moves: up and then
// across for a climb, across and then down for a descent.
#include "world/broad_phase.hpp"
#include "world/motion.hpp"
#include "world/reports.hpp"
#include "world/solids.hpp"

namespace troupe::detail {
namespace {

class SlopeWalk {
public:
    SlopeWalk(State& s, const Move& move, bool cleared) : s_(s), move_(move), cleared_(cleared) {}

    Distance run() {
        Distance left = move_.distance;
        while (left > 0 && !stopped_) left -= stretch(left);
        return move_.distance - left;
    }

private:
    struct Descent {
        Piece slope;
        Distance gap = 0; // until the trailing corner is on it
    };

    const Box& box() const { return s_.box(move_.slot); }

    // Like the legs of a diagonal move, the stretches of a body's own move keep it near its line.
    Distance longest() const {
        if (move_.drive != Drive::own) return move_.distance;
        return std::max(std::min(box().size(0), box().size(1)) / 2, move_.distance / most_legs + 1);
    }

    Distance stretch(Distance left) {
        const CellStop stop = first_cell_stop(s_, move_.slot, box(), move_.way, left);
        if (stop.ramp && stop.gap == 0) return climb(stop, left);
        // A rider goes down with its carrier, and not with the ground.
        if (stop.gap > 0 && s_.status[move_.slot].marked(falling) &&
            move_.drive != Drive::carried) {
            if (const auto descent = next_descent(stop.gap)) {
                return descent->gap > 0 ? across(descent->gap) : descend(descent->slope, stop.gap);
            }
        }
        return across(stop.ramp ? stop.gap : left);
    }

    Distance across(Distance distance) {
        const Distance moved = (cleared_ ? slide : push_and_slide)(s_, move_.by(distance));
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
    Shift ascent(const Box& from, CellStop ramp, Distance most, Visit visit) const {
        const Way way = move_.way;
        Box at = from;
        for (Distance run = 0;;) {
            visit(ramp);
            const Distance part = std::min(most - run, way.front(ramp.ramp->box) - way.front(at));
            run += part;
            at = shifted(at, way, part);
            at = shifted(at, up, at.high[1] - ramp.ramp->surface(at));
            ramp = run < most ? first_cell_stop(s_, move_.slot, at, way, most - run) : CellStop{};
            if (!ramp.ramp || way.gap(at, ramp.ramp->box) > 0 ||
                ramp.ramp->surface(at) != at.high[1]) {
                return {run, Distance{from.high[1]} - at.high[1]};
            }
        }
    }

    Distance climb(const CellStop& ramp, Distance left) {
        const Box from = box();
        const Shift whole = ascent(from, ramp, std::min(left, longest()), [](const CellStop&) {});
        const Distance rise = whole[1];
        const Distance risen = push_and_slide(s_, vertical(up, headroom_ahead(rise)));
        if (risen < rise) report_side(s_, move_.slot, up);
        report_side(s_, move_.slot, down);

        const Distance moved = across(whole[0]);
        const Shift done = ascent(from, ramp, moved, [&](const CellStop& each) {
            meet_cell(s_, move_.slot, *each.ramp, each.cell,
                      {.normal = each.ramp->normal(), .depth = rise, .pressed = true});
        });
        push_and_slide(s_, vertical(down, std::clamp<Distance>(risen - done[1], 0, risen)));
        // Back on the slope, it may fit under what it has just walked into.
        stopped_ = moved == 0;
        return moved;
    }

    // Rising first would carry the head past a ceiling that begins right in front of it.
    Distance headroom_ahead(Distance rise) {
        const Box nose = strip_ahead(box(), move_.way, 1);
        Distance room = first_cell_stop(s_, move_.slot, nose, up, rise).gap;
        Distance last_gap = std::min(room, rise - 1);
        Slot ceiling = nobody;
        if (last_gap < 0) return 0;
        for_each_ahead(s_, move_.slot, nose, up, last_gap, [&](Slot other, Distance gap) {
            if (!stops(s_, other, move_.slot, up) || gives_way(s_, other, move_)) return;
            ceiling = gap < room ? other : std::min(ceiling, other);
            room = last_gap = gap;
        });
        if (room < rise) meet_ceiling(shifted(nose, up, room), ceiling, rise - room);
        return room;
    }

    // It is met corner to corner, where no straight move would run into it.
    void meet_ceiling(const Box& nose, Slot ceiling, Distance depth) {
        const Touch touch{
            .normal = down.vector(), .depth = depth, .blocked = true, .pressed = true};
        if (ceiling != nobody) meet(s_, move_.slot, ceiling, touch);
        const Box above = strip_ahead(nose, up, 1);
        const Box astride = unite(above, shifted(above, down, 1)); // as a fence must be, to overlap
        const auto visit = [&](const Piece& piece, Point cell) {
            if (!piece.one_way && piece.overlaps(piece.fence ? astride : above))
                meet_cell(s_, move_.slot, piece, cell, touch);
        };
        s_.tiles.for_each_piece(astride, s_.filter(move_.slot).solid, visit);
    }

    std::optional<Descent> next_descent(Distance within) const {
        std::optional<Descent> next;
        const Way way = move_.way;
        const auto visit = [&](const Piece& piece, Point) {
            if (piece.uphill != -way.sign || way.rear(box()) >= way.front(piece.box)) return;
            const Distance gap = std::max<Distance>(way.rear(piece.box) - way.rear(box()), 0);
            if (gap >= within || piece.surface(shifted(box(), way, gap)) != box().high[1]) return;
            if (!stops(s_, piece, {}, move_.slot, box(), down)) return;
            next = {piece, gap};
            within = gap;
        };
        s_.tiles.scan(strip_ahead(box(), down, 1), way, within, s_.filter(move_.slot).solid, visit);
        return next;
    }

    Distance descend(const Piece& slope, Distance free) {
        const Distance moved =
            across(std::min({free, longest(), move_.way.front(slope.box) - move_.way.rear(box())}));
        push_and_slide(s_, vertical(down, slope.surface(box()) - box().high[1]));
        return moved;
    }

    State& s_;
    Move move_;
    bool cleared_;
    bool stopped_ = false;
};

} // namespace

Distance travel(State& s, const Move& move, bool cleared) {
    const bool slopes = move.way.axis == 0 && s.tiles.slope_tags().any(s.filter(move.slot).solid);
    const Distance moved = slopes    ? SlopeWalk(s, move, cleared).run()
                           : cleared ? slide(s, move)
                                     : push_and_slide(s, move);
    if (moved < move.distance) report_side(s, move.slot, move.way);
    return moved;
}

} // namespace troupe::detail
