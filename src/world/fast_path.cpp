#include "world/fast_path.hpp"

#include "world/broad_phase.hpp"
#include "world/lone_move.hpp"

namespace troupe::detail {
namespace {

/// The highest cell of one column that a body listens for.
struct ColumnTop {
    CellKind kind{};
    int row = 0;
    Tags all{}; // of it and those beneath it
};

ColumnTop column_top(const Tiles& tiles, const Box& lines, int column, Tags listens) {
    ColumnTop found;
    for (int row = lines.high[1]; row >= lines.low[1]; --row) {
        const CellKind kind = tiles.cells().from_corner(column, row);
        const Tags tags = tiles.summary(kind).tags & listens;
        // With a mask, since no branch could guess where the ground is.
        const int mask = tags ? -1 : 0;
        found = {static_cast<CellKind>((static_cast<int>(kind) & mask) |
                                       (static_cast<int>(found.kind) & ~mask)),
                 (row & mask) | (found.row & ~mask), found.all | tags};
    }
    return found;
}

// A body that stands on ground with no step or gap in it, and nothing overhead, ends its move on
// that ground. The rules for slopes would take it there in several straight moves.
bool follow_ground(State& s, Slot slot, Spot by) {
    const Tiles& tiles = s.tiles;
    const Filter& filter = s.filter(slot);
    const Box from = s.box(slot);
    const Box to = box_of(lanes_of(from) + Lanes{by[0], 0, by[0], 0});
    const Box region = with_room_to_climb(s.reach[slot], std::abs(by[0]));
    if (by[1] <= 0 || Distance{2} * std::abs(by[0]) > from.size(0) ||
        !contains(tiles.bounds(), region))
        return false;
    if (s.status[slot].is(confined) && !contains(s.confines[slot], region)) return false;

    const Distance depths = region.high[1]; // all that is lower counts as this
    Distance before = depths;
    Distance after = depths;
    Distance seam = 0;
    Tags met;
    Tags in_all = Tags::all();
    bool broken = false;
    const Box lines = tiles.lines_of(region);
    for (int column = lines.low[0]; column <= lines.high[0]; ++column) {
        const ColumnTop top = column_top(tiles, lines, column, filter.listens);
        std::array<Distance, 2> edges{depths, depths};
        if (top.all) {
            Piece piece = tiles.ground(top.kind);
            if (!piece.tags.any(filter.solid)) return false;
            piece.box = tiles.in_cell(piece.box, column, top.row);
            met |= top.all;
            in_all = in_all & piece.tags;
            edges = {std::min(piece.top_at(-1), depths), std::min(piece.top_at(1), depths)};
            // Worked out even where it is not under the body, which no branch could guess.
            const auto height_under = [&](const Box& box) {
                const Distance apart = std::max(Distance{piece.box.low[0]} - box.high[0],
                                                Distance{box.low[0]} - piece.box.high[0]);
                return piece.surface(box) + (~apart >> 63 & 2 * edge_limit);
            };
            before = std::min(before, height_under(from));
            after = std::min(after, height_under(to));
        }
        broken |= column > lines.low[0] && edges[0] != seam;
        seam = edges[1];
    }
    if (broken || before != from.high[1] || !in_all.has(met)) return false;

    const auto sunk = static_cast<Unit>(after - before);
    s.place[slot].box = box_of(lanes_of(to) + Lanes{0, sunk, 0, sunk});
    s.reach[slot] = region;
    s.work->index.grow(s, slot);
    land(s.status[slot], s.motion[slot], met);
    return true;
}

// As the full rules would. False, with nothing told, if they take more than one leg, or the cells
// are staggered.
bool report_plain_move(State& s, Slot slot, Spot by, Underfoot ground) {
    const Status& status = s.status[slot];
    const Tiles& tiles = s.tiles;
    const Box from = s.box(slot);
    const bool lands = ground.floor && status.is(wants_contacts);
    if (!is_one_leg(from, {by[0], by[1]}) || (lands && tiles.lattice().is_staggered()))
        return false;

    const Unit fall = by[1] - ground.depth;
    const Box across = box_of(lanes_of(from) + Lanes{by[0], 0, by[0], 0});
    if (status.step.logged && by[0] != 0)
        pass_neighbours(s, slot, {0, by[0] >> 31 | 1}, from, across);
    if (lands) {
        const Touch touch = stop_of(s, {slot, down, by[1]}, fall);
        const Box lines = tiles.lines_of(box_of(lanes_of(across) + Lanes{0, 0, 0, by[1]}));
        for (int column = lines.low[0]; column <= lines.high[0]; ++column) {
            const Point cell = tiles.def().cells.corner() + Point{column, lines.high[1]};
            s.work->contacts.add(slot, ContactKey::of(cell, ground.floor), touch);
        }
    }
    if (status.step.logged && fall != 0)
        pass_neighbours(s, slot, {1, fall >> 31 | 1}, across,
                        box_of(lanes_of(across) + Lanes{0, fall, 0, fall}));
    return true;
}

} // namespace

[[gnu::noinline]] bool move_as_planned(State& s, Slot slot, Underfoot ground) {
    Status& status = s.status[slot];
    const Filter& filter = s.filter(slot);
    const Box& reach = used_reach(s, slot);
    const Lanes by = planned_move(lanes_of(s.box(slot)), lanes_of(reach));
    if (status.is(confined) && !contains(s.confines[slot], reach))
        return move_alone(s, slot, low_of(by));
    if (!is_plain(by, ground)) {
        // Contacts and other bodies would show the straight moves.
        const bool unseen = filter.presence == Presence::none && !status.is(wants_contacts);
        return (unseen && follow_ground(s, slot, low_of(by))) || move_alone(s, slot, low_of(by));
    }
    if (!report_plain_move(s, slot, low_of(by), ground)) return false;
    move_plainly(status, filter, s.place[slot].box, s.motion[slot], by, ground);
    return true;
}

} // namespace troupe::detail
