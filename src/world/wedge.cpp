#include "world/wedge.hpp"

#include "world/solids.hpp"

namespace troupe::detail {

bool has_slope_in(const State& s, Slot slot, const Box& region) {
    bool sloped = false;
    s.tiles.for_each_piece(region, s.filter(slot).solid, [&](const Piece& piece, Point) {
        sloped = sloped || (piece.sloped() && overlap(piece.box, region));
    });
    return sloped;
}

Distance wedge_depth(const State& s, Slot crate, Way way) {
    const Box& box = s.box(crate);
    const Distance width = box.size(0);
    if (first_cell_stop(s, crate, box, down, 1).gap > 0) return 0;
    // A speck that drops from the low corner must land on ground that leads up a slope under it.
    const Box speck = shifted(strip_ahead(strip_ahead(box, way.back(), 1), down, 1), up, 1);
    const Distance depth = first_cell_stop(s, crate, speck, down, width + 2).gap;
    if (depth == 0 || depth == width + 2) return 0;
    const bool uphill =
        first_cell_stop(s, crate, shifted(speck, down, depth), way, width).ramp.has_value();
    const Box room = with_room_for_wedge(s, crate, box);
    return uphill ? std::min(depth, Distance{room.high[1]} - box.high[1]) : 0;
}

} // namespace troupe::detail
