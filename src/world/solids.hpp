#pragma once

#include "world/state.hpp"

// What stops a body. The step and the queries both ask here, so they cannot disagree.
namespace troupe::detail {

/// The values that a box's low edge may take on one axis.
struct Span {
    Distance first = 0;
    Distance last = 0;

    bool holds(Distance at) const { return at >= first && at <= last; }
};

/// Within the world's limits.
inline Span world_span(const Place& place, int axis) {
    return {std::max(place.offset[axis] - position_limit, -edge_limit),
            std::min(place.offset[axis] + position_limit, edge_limit - place.box.size(axis))};
}
/// Within those and the body's confines.
inline Span allowed_span(const State& s, Slot slot, int axis) {
    const Span world = world_span(s.place[slot], axis);
    if (!s.status[slot].is(confined)) return world;
    const Box& confines = s.confines[slot];
    const Distance first = std::clamp<Distance>(confines.low[axis], world.first, world.last);
    return {first, std::clamp(confines.high[axis] - s.box(slot).size(axis), first, world.last)};
}

/// The same while the box is inside it; until it has jumped back, only the world's limits.
[[gnu::always_inline]] inline Span binding_span(const State& s, Slot slot, const Box& box,
                                                int axis) {
    if (s.status[slot].is(confined) && !s.status[slot].is(prop)) {
        if (const Span span = allowed_span(s, slot, axis); span.holds(box.low[axis])) return span;
    }
    return world_span(s.place[slot], axis);
}

/// How far the box can go before the edge of its binding span.
[[gnu::always_inline]] inline Distance room_in_confines(const State& s, Slot slot, const Box& box,
                                                        Way way) {
    const Span span = binding_span(s, slot, box, way.axis);
    return way.sign > 0 ? span.last - box.low[way.axis] : box.low[way.axis] - span.first;
}

bool has_opened(const State& s, Slot slot, BodyId surface, Distance level);

/// Whether `other`, if in the way, stops `mover`.
inline bool stops(const State& s, Slot other, Slot mover, Way way) {
    if (!s.filter(other).tags.any(s.filter(mover).solid)) return false;
    if (!s.status[other].is(one_way)) return true;
    return way == down && !(s.status[mover].is(dropping) && has_opened(s, mover, s.id(other), 0));
}

inline bool is_solid_either_way(const State& s, Slot a, Slot b) {
    return s.filter(a).tags.any(s.filter(b).solid) || s.filter(b).tags.any(s.filter(a).solid);
}

/// Whether `slot` counts as inside a solid when it overlaps `other`.
inline bool buries(const State& s, Slot other, Slot slot) {
    return s.filter(other).tags.any(s.filter(slot).solid) &&
           !s.status[other].is(one_way | attached);
}

/// Whether a piece that the box reaches stops the body.
inline bool stops(const State& s, const Piece& piece, Approach at, Slot mover, const Box& box,
                  Way way) {
    if (!piece.tags.any(s.filter(mover).solid)) return false;
    if (!piece.one_way) return true;
    if (way != down && !at.ramp) return false;
    const Distance level = box.high[1] + (way == down ? at.gap : 0);
    return !(s.status[mover].is(dropping) && has_opened(s, mover, {}, level));
}

template <class Cells>
struct CellStopIn {
    Distance gap = 0;
    /// Set if what stops the box is a slope that it could walk up.
    typename Cells::Held ramp{};
    Point cell{};
};
using CellStop = CellStopIn<Tiles>;

CellStop scan_for_stop(const State& s, Slot slot, const Box& box, Way way, Distance distance);

/// The first cell that cuts short a move of the body with that box. Else `gap` is `distance`.
[[gnu::always_inline]] inline CellStop first_cell_stop(const State& s, Slot slot, const Box& box,
                                                       Way way, Distance distance) {
    // Every move that is not on the fast path asks this. A cell is seldom under 8 px a side.
    s.work->index.spend(8 + (box.size(0) >> (unit_bits + 3)) * (box.size(1) >> (unit_bits + 3)));
    if (!s.tiles.tags().any(s.filter(slot).solid)) return {distance};
    return scan_for_stop(s, slot, box, way, distance);
}

/// The same among `Tiles` or `NearCells`.
template <class Cells>
CellStopIn<Cells> first_stop_among(const State& s, const Cells& cells, Slot slot, const Box& box,
                                   Way way, Distance distance) {
    CellStopIn<Cells> stop{distance};
    cells.scan(box, way, stop.gap, s.filter(slot).solid, [&](const Piece& piece, Point cell) {
        const auto at = approach(box, way, piece);
        if (!at || at->gap >= distance || at->gap > stop.gap) return;
        if ((at->gap == stop.gap && at->ramp) || !stops(s, piece, *at, slot, box, way)) return;
        stop = {at->gap, at->ramp ? Cells::hold(piece) : typename Cells::Held{}, cell};
    });
    return stop;
}

bool inside_solid_cell(const State& s, Slot slot, const Box& box);

/// Calls `visit(other)` for each other body with any of `tags` that overlaps the region, attached
/// ones too. The visitor may shrink the region.
template <class Visit>
void for_each_tagged(const State& s, Slot self, const Box& region, Tags tags, Visit visit) {
    if (!s.tag_index.has_any(tags)) return; // as when only cells are solid
    s.work->index.search(
        s, region, [&](const BodyIndex::Node& node) { return node.tags.any(tags); },
        [&](Slot other) {
            if (other != self && s.filter(other).tags.any(tags) && overlap(s.box(other), region)) {
                visit(other);
            }
        });
}

} // namespace troupe::detail
