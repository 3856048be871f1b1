// A body that has no solid neighbour, and is solid to none, is stopped only by cells and confines.
// It follows the same rules as any other, but looks its cells up once, and takes no turns.
#include "world/lone_move.hpp"

#include "world/broad_phase.hpp"
#include "world/slide.hpp"
#include "world/slope_walk.hpp"

namespace troupe::detail {
namespace {

// Only contacts show the order of meeting, and the near cells are in that of a fall.
[[gnu::noinline]] void meet_near_cells(State& s, const NearCells& cells, Move move, Distance free) {
    const Box box = s.box(move.slot);
    if (s.status[move.slot].is(wants_contacts))
        return meet_cells_on_the_way(s, s.tiles, box, move, free);
    meet_cells_on_the_way(s, cells, box, move, free);
}

class LoneMover {
public:
    using Cells = NearCells;

    LoneMover(State& s, Slot slot, const NearCells& cells)
        : s_(s), slot_(slot), status_(s.status[slot]), cells_(cells), box_(s.box(slot)) {}

    const Box& box() const { return box_; }
    const NearCells& cells() const { return cells_; }
    CellStopIn<Cells> first_stop(const Box& from, Way way, Distance distance) const {
        return first_stop_among(s_, cells_, slot_, from, way, distance);
    }

    Slot body_overhead(const Box& nose, const Move& /*move*/, Distance rise, Distance& room) {
        look(nose, up, std::min(room + 1, rise));
        return nobody;
    }

    Distance slide(const Move& move, bool /*cleared*/ = false, Distance open = 0) {
        if (move.distance == 0) return 0;
        const Way way = move.way;
        const Distance room =
            status_.is(confined) ? way.front(s_.confines[slot_]) - way.front(box_) : move.distance;
        Distance free = std::min(move.distance, room);
        if (free > open) free = first_stop(box_, way, free).gap;
        if (way.axis == 1 && cells_.any_sloped())
            look(box_, way, std::min(free + 1, move.distance));
        if (has_news() && (free < move.distance || cells_.any_passable())) {
            if (way == down && move.drive == Drive::own) {
                meet_cells_on_the_way(s_, cells_, box_, move, free);
            } else {
                meet_near_cells(s_, cells_, move, free);
            }
        }
        if (free > 0) advance(way, free);
        if (free < move.distance && free == room && status_.is(wants_contacts))
            meet_confines(s_, slot_, stop_of(s_, move, free));
        return free;
    }

    void go(Way way, Distance distance) {
        const Move move{slot_, way, distance};
        const bool slopes = way.axis == 0 && cells_.any_sloped();
        if ((slopes ? SlopeWalk(s_, *this, move, false).run() : slide(move)) == distance) return;
        report_side(s_, slot_, way);
        lose_speed(s_.motion[slot_], way);
    }

private:
    // Meeting a cell tells it nothing, once it has touched all their tags.
    bool has_news() const {
        return status_.is(wants_contacts) || !status_.touched.has(cells_.tags());
    }

    // Its reach is padded for slopes, so this finds no new neighbour.
    void look(const Box& from, Way way, Distance distance) {
        if (status_.marked(padded)) cover(s_, slot_, strip_ahead(from, way, distance));
    }

    void advance(Way way, Distance free) {
        const Box from = box_;
        Spot by{};
        by[way.axis] = static_cast<Unit>(way.sign * free);
        box_ = box_of(lanes_of(from) + lanes_of(by));
        s_.place[slot_].box = box_;
        if (way.axis == 1) {
            Box& reach = s_.reach[slot_];
            reach.low[1] = std::min(reach.low[1], box_.low[1]);
            reach.high[1] = std::max(reach.high[1], box_.high[1]);
        }
        if (status_.step.logged) pass_neighbours(s_, slot_, way, Box(from), s_.box(slot_));
    }

    State& s_;
    Slot slot_;
    const Status& status_;
    const NearCells& cells_;
    Box box_;
};

// Inlined into one function, each rule is compiled for its way.
[[gnu::flatten]] void move_among(State& s, Slot slot, const NearCells& cells, Spot by) {
    meet_cells_here(s, cells, slot);
    LoneMover mover(s, slot, cells);
    if (by[0] > 0) mover.go({0, 1}, by[0]);
    if (by[0] < 0) mover.go({0, -1}, -by[0]);
    if (by[1] > 0) mover.go(down, by[1]);
    if (by[1] < 0) {
        mover.go(up, -by[1]);
        s.status[slot].step.sides &= static_cast<std::uint8_t>(~down.side());
    }
}

} // namespace

[[gnu::noinline]] void pass_neighbours(State& s, Slot slot, Way way, const Box& from,
                                       const Box& to) {
    const Box swept = unite(from, to);
    s.meetings.move(s, slot, swept, to);
    auto& ahead = s.work->ahead;
    ahead.clear();
    for (const Slot other : neighbours_of(s, slot)) {
        const Box& theirs = s.box(other);
        if (overlap(theirs, swept) && !overlap(theirs, from))
            ahead.emplace_back(way.gap(from, theirs), other);
    }
    if (ahead.empty()) return;
    sort_nearest_first(ahead);
    const Distance gone = way.front(to) - way.front(from);
    meet_bodies_on_the_way(s, {slot, way, gone}, gone);
}

[[gnu::noinline]] bool move_alone(State& s, Slot slot, Spot by) {
    const Status& status = s.status[slot];
    const Filter& filter = s.filter(slot);
    const Box& box = s.box(slot);
    if (!is_one_leg(box, {by[0], by[1]})) return false;
    if (status.is(confined) && !contains(s.confines[slot], box)) return false;
    if (status.is(wants_contacts) && s.tiles.lattice().is_staggered()) return false;
    const Unit climb = s.tiles.slope_tags().any(filter.solid) ? std::abs(by[0]) : 0;
    const Box region = with_room_to_climb(used_reach(s, slot), climb);
    const NearCells cells(s.work->near_cells, s.tiles, region, filter);
    if (!cells.complete()) return false;
    if (cells.any_sloped() && filter.presence != Presence::none && !contains(s.reach[slot], region))
        return false;
    move_among(s, slot, cells, by);
    if (cells.any_sloped()) s.work->index.grow(s, slot);
    return true;
}

} // namespace troupe::detail
