// Slopes. A move over them is cut at each slope's ends, and each stretch is made of straight moves:
// up and then across for a climb, across and then down for a descent.
#include "world/motion.hpp"
#include "world/neighbours.hpp"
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

    Distance stretch(Distance left) {
        const CellStop stop = first_cell_stop(s_, move_.slot, box(), move_.way, left);
        if (stop.ramp && stop.gap == 0) return climb(*stop.ramp, stop.cell, left);
        if (stop.gap > 0 && s_.status[move_.slot].marked(falling)) {
            if (const auto descent = next_descent(stop.gap)) {
                return descent->gap > 0 ? across(descent->gap) : descend(descent->slope, stop.gap);
            }
        }
        return across(stop.ramp ? stop.gap : left);
    }

    Distance across(Distance distance) {
        const Distance moved = (cleared_ ? slide : shove)(s_, move_.by(distance));
        stopped_ = moved < distance;
        return moved;
    }

    // At a new height, other bodies are in the way than those that were pushed clear.
    Move vertical(Way way, Distance distance) {
        cleared_ = false;
        return {move_.slot, way, distance,
                move_.drive == Drive::pushed ? Drive::pushed : Drive::carried};
    }

    Distance climb(const Piece& slope, Point cell, Distance left) {
        const Distance run = std::min(left, move_.way.front(slope.box) - move_.way.front(box()));
        const Distance rise = box().high[1] - slope.surface(shifted(box(), move_.way, run));
        const Distance risen = shove(s_, vertical(up, headroom_ahead(rise)));
        if (risen < rise) report_side(s_, move_.slot, up);
        report_side(s_, move_.slot, down);
        meet_cell(s_, move_.slot, slope, cell,
                  {.normal = slope.normal(), .depth = rise, .pressed = true});

        const Distance moved = across(run);
        const Distance hover = slope.surface(box()) - box().high[1];
        shove(s_, vertical(down, std::clamp<Distance>(hover, 0, risen)));
        // Back on the slope, it may fit under what it has just walked into.
        stopped_ = moved == 0;
        return moved;
    }

    // Rising first would carry the head past a ceiling that begins right in front of it.
    Distance headroom_ahead(Distance rise) {
        const Box nose = strip_ahead(box(), move_.way, 1);
        Distance last_gap = first_cell_stop(s_, move_.slot, nose, up, rise).gap - 1;
        if (last_gap < 0) return 0;
        for_each_ahead(s_, move_.slot, nose, up, last_gap, [&](Slot other, Distance gap) {
            if (stops(s_, other, move_.slot, up) && !gives_way(s_, other, move_))
                last_gap = gap - 1;
        });
        return last_gap + 1;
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
            across(std::min(free, move_.way.front(slope.box) - move_.way.rear(box())));
        shove(s_, vertical(down, slope.surface(box()) - box().high[1]));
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
                                     : shove(s, move);
    if (moved < move.distance) report_side(s, move.slot, move.way);
    return moved;
}

} // namespace troupe::detail
