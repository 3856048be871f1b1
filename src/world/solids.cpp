#include "world/solids.hpp"

namespace troupe::detail {
namespace {

Span world_span(const Place& place, int axis) {
    return {std::max(place.offset[axis] - position_limit, -edge_limit),
            std::min(place.offset[axis] + position_limit, edge_limit - place.box.size(axis))};
}

} // namespace

Span allowed_span(const State& s, Slot slot, int axis) {
    const Span world = world_span(s.place[slot], axis);
    if (!s.status[slot].is(confined)) return world;
    const Box& confines = s.confines[slot];
    const Distance first = std::clamp<Distance>(confines.low[axis], world.first, world.last);
    return {first, std::clamp(confines.high[axis] - s.box(slot).size(axis), first, world.last)};
}

Span binding_span(const State& s, Slot slot, const Box& box, int axis) {
    if (s.status[slot].is(confined) && !s.status[slot].is(prop)) {
        if (const Span span = allowed_span(s, slot, axis); span.holds(box.low[axis])) return span;
    }
    return world_span(s.place[slot], axis);
}

Distance room_in_confines(const State& s, Slot slot, const Box& box, Way way) {
    const Span span = binding_span(s, slot, box, way.axis);
    return way.sign > 0 ? span.last - box.low[way.axis] : box.low[way.axis] - span.first;
}

bool has_opened(const State& s, Slot slot, BodyId surface, Distance level) {
    const auto found = s.openings.find({slot, surface});
    return found != s.openings.end() && (surface || found->level == level);
}

CellStop first_cell_stop(const State& s, Slot slot, const Box& box, Way way, Distance distance) {
    // Every move that is not on the fast path asks this. A cell is seldom under 8 px a side.
    s.work->index.spend(8 + (box.size(0) >> (unit_bits + 3)) * (box.size(1) >> (unit_bits + 3)));
    return first_stop_among(s, s.tiles, slot, box, way, distance);
}

bool inside_solid_cell(const State& s, Slot slot, const Box& box) {
    bool inside = false;
    s.tiles.for_each_piece(box, s.filter(slot).solid, [&](const Piece& piece, Point) {
        inside = inside || (!piece.one_way && piece.overlaps(box));
    });
    return inside;
}

} // namespace troupe::detail
