#include "world/follow_ground.hpp"

#include "world/broad_phase.hpp"
#include "world/fast_path.hpp"

#include <utility>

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

/// Where a move along the ground ends.
struct Stride {
    Distance sunk = 0;
    Tags met;
    Footing footing{};
    /// One piece holds it all the way, and if that slopes, no other is level with it at the end.
    bool is_straight = false;
};

bool is_clear_of_foot(const Piece& piece, const Box& box) {
    return !piece.sloped() || piece.surface(box) < Distance{piece.box.low[1]} + piece.drop;
}

bool has_edge_over(const Box& box, bool left, const Piece& piece) {
    const Unit edge = left ? box.low[0] : box.high[0] - 1;
    return edge >= piece.box.low[0] && edge < piece.box.high[0];
}

/// Finds whether one piece of the ground is wholly above all the rest.
class Summit {
public:
    void add(CellKind kind, const Piece& piece) {
        next_top_ = std::min(next_top_, std::max(piece.box.low[1], piece_.box.low[1]));
        if (std::pair(piece.box.low[1], piece.drop) >= std::pair(piece_.box.low[1], piece_.drop))
            return;
        kind_ = kind;
        piece_ = piece;
    }

    /// If so, it alone holds a box for as long as the box's corner is over it.
    Footing footing_of(const Box& box) const {
        const bool left = piece_.sloped() ? piece_.uphill < 0 : has_edge_over(box, true, piece_);
        if (piece_.box.low[1] + piece_.drop > next_top_ || !has_edge_over(box, left, piece_))
            return {};
        return footing_on(kind_, on_one_cell | (left ? on_left_edge : 0));
    }
    const Piece& piece() const { return piece_; }

private:
    CellKind kind_{};
    Piece piece_{nowhere, {}};
    Unit next_top_ = highest_unit;
};

std::optional<Stride> stride_on_one_cell(const Tiles& tiles, const Filter& filter, Footing footing,
                                         const Box& from, const Box& to) {
    const bool left = has_bit(footing, on_left_edge);
    Piece piece = tiles.ground(kind_of(footing));
    piece.box = tiles.in_cell(piece.box, lanes_of(tiles.lines_of(from))[left ? 0 : 2], 0);
    if (!has_edge_over(to, left, piece)) return {};
    return Stride{piece.surface(to) - piece.surface(from), piece.tags & filter.listens, footing,
                  is_clear_of_foot(piece, to)};
}

// Empty unless the region holds only ground with no step or gap in it, and the body stands on that.
std::optional<Stride> stride_over(const Tiles& tiles, const Filter& filter, const Box& region,
                                  const Box& from, const Box& to) {
    const Distance depths = region.high[1]; // all that is lower counts as this
    Distance before = depths;
    Distance after = depths;
    Distance seam = 0;
    Tags met;
    Tags in_all = Tags::all();
    bool broken = false;
    Summit summit;
    const Box lines = tiles.lines_of(region);
    for (int column = lines.low[0]; column <= lines.high[0]; ++column) {
        const ColumnTop top = column_top(tiles, lines, column, filter.listens);
        std::array<Distance, 2> edges{depths, depths};
        if (top.all) {
            Piece piece = tiles.ground(top.kind);
            if (!piece.tags.any(filter.solid)) return {};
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
            summit.add(top.kind, piece);
        }
        broken |= column > lines.low[0] && edges[0] != seam;
        seam = edges[1];
    }
    if (broken || before != from.high[1] || !in_all.has(met)) return {};
    const Footing footing = summit.footing_of(to);
    const bool on_one_piece = footing != Footing::unknown && footing == summit.footing_of(from);
    return Stride{after - before, met, footing,
                  on_one_piece && is_clear_of_foot(summit.piece(), to)};
}

/// Answers as `Tiles` does, where one piece is all that a box can meet.
struct OnlyPiece {
    Piece piece;
    Point cell;

    template <class Visit>
    void scan(const Box& /*box*/, Way /*way*/, Distance /*far*/, Tags /*tags*/, Visit visit) const {
        visit(piece, cell);
    }
};

// At the end of a straight stride. Its fall is stopped, which is firmer than any meeting on the
// way.
void meet_ground(State& s, Slot slot, Unit fall, Footing footing) {
    const Tiles& tiles = s.tiles;
    const Box& box = s.box(slot);
    Piece piece = tiles.ground(kind_of(footing));
    if (!piece.sloped()) return meet_cells_on_the_way(s, tiles, box, {slot, down, fall}, 0);
    const Box lines = tiles.lines_of(strip_ahead(box, down, 1));
    const Point cell{has_bit(footing, on_left_edge) ? lines.low[0] : lines.high[0], lines.low[1]};
    piece.box = tiles.in_cell(piece.box, cell.x, cell.y);
    const OnlyPiece slope{piece, tiles.def().cells.corner() + cell};
    meet_cells_on_the_way(s, slope, box, {slot, down, fall}, 0);
}

bool comes_upon_a_neighbour(const State& s, Slot slot, const Box& swept) {
    return std::ranges::any_of(neighbours_of(s, slot), [&](Slot other) {
        return overlap(s.box(other), swept) && !overlap(s.box(other), s.box(slot));
    });
}

} // namespace

bool follow_ground(State& s, Slot slot, Spot by, Footing footing) {
    const Tiles& tiles = s.tiles;
    const Filter& filter = s.filter(slot);
    const Box from = s.box(slot);
    const Box to = box_of(lanes_of(from) + Lanes{by[0], 0, by[0], 0});
    const Box region = with_room_to_climb(used_reach(s, slot), std::abs(by[0]));
    if (by[1] <= 0 || Distance{2} * std::abs(by[0]) > from.size(0) ||
        !contains(tiles.bounds(), region))
        return false;
    if (s.status[slot].is(confined) && !contains(s.confines[slot], region)) return false;

    std::optional<Stride> stride;
    if (has_bit(footing, on_one_cell))
        stride = stride_on_one_cell(tiles, filter, footing, from, to);
    if (!stride) stride = stride_over(tiles, filter, region, from, to);
    if (!stride) return false;

    const auto sunk = static_cast<Unit>(stride->sunk);
    const Box end = box_of(lanes_of(to) + Lanes{0, sunk, 0, sunk});
    const bool is_alone = filter.presence == Presence::none;
    const bool has_contacts = s.status[slot].is(wants_contacts);
    // Contacts and other bodies would show the straight moves that a stride is made of.
    if (!stride->is_straight && (has_contacts || !is_alone)) return false;
    if (is_alone) {
        s.reach[slot] = region;
    } else {
        const Box swept = unite(from, end);
        if (!contains(s.reach[slot], region) || comes_upon_a_neighbour(s, slot, swept))
            return false;
        cover(s, slot, box_of(lanes_of(end) + Lanes{0, 0, 0, 1})); // as far as its fall looks
        s.meetings.move(s, slot, swept, end);
    }
    s.place[slot].box = end;
    if (has_contacts) meet_ground(s, slot, by[1], stride->footing);
    s.work->index.grow(s, slot);
    s.status[slot].step.footing = stride->footing;
    land(s.status[slot], s.motion[slot], stride->met);
    return true;
}

} // namespace troupe::detail
