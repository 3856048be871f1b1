#include "world/solids.hpp"

namespace troupe::detail {

bool has_opened(const State& s, Slot slot, BodyId surface, Distance level) {
    const auto found = s.openings.find({slot, surface});
    return found != s.openings.end() && (surface || found->level == level);
}

CellStop scan_for_stop(const State& s, Slot slot, const Box& box, Way way, Distance distance) {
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
