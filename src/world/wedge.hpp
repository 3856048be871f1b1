#pragma once

#include "world/state.hpp"

// A slope holds a crate by one corner, which leaves a wedge of air under it. To a body that goes
// uphill the wedge is part of the crate, or a short pusher would walk in underneath.
namespace troupe::detail {

inline bool may_have_wedge(const State& s, Slot slot) {
    return s.status[slot].is(pushable) && s.tiles.slope_tags().any(s.filter(slot).solid);
}

bool has_slope_in(const State& s, Slot slot, const Box& region);

/// The box, and below it all that could be a wedge. A crate's reach must hold this.
[[gnu::always_inline]] inline Box with_room_for_wedge(const State& s, Slot slot, const Box& box) {
    if (!may_have_wedge(s, slot)) return box;
    // No slope is steeper than 45 degrees, so no wedge is deeper than its crate is wide.
    const Box beneath = strip_ahead(box, down, box.size(0));
    return has_slope_in(s, slot, beneath) ? unite(box, beneath) : box;
}

/// How far the wedge's mouth reaches below the crate's edge, for one who comes that way. Else 0.
Distance wedge_depth(const State& s, Slot crate, Way way);

/// Whether a body that sweeps the strip would walk in under the other, and is stopped by it.
inline bool enters_wedge(const State& s, Slot slot, const Box& strip, Way way, Slot other) {
    if (way.axis != 0 || !may_have_wedge(s, other) || s.status[other].is(one_way)) return false;
    const Distance below = Distance{strip.low[1]} - s.box(other).high[1];
    return below >= 0 && overlap_on(0, strip, s.box(other)) &&
           s.filter(other).tags.any(s.filter(slot).solid) && below < wedge_depth(s, other, way);
}

} // namespace troupe::detail
