#pragma once

#include "world/state.hpp"

namespace troupe::detail {

/// Calls `visit(slot)` for the bodies with area and any of `tags` that may overlap the region. All
/// tags also match a body that has none. `enter(bounds)` may turn down parts of the index. See
/// `BodyIndex::search` for the rest.
template <class Enter, class Visit>
void for_each_matching(const State& s, const Box& region, Tags tags, Enter enter, Visit visit,
                       const Spot* origin = nullptr) {
    catch_up(s);
    const bool everyone = tags == Tags::all();
    s.work->index.search(
        s, region,
        [&](const BodyIndex::Node& node) {
            return (everyone || node.tags.any(tags)) && enter(node.bounds);
        },
        [&](Slot slot) {
            if ((everyone || s.filter(slot).tags.any(tags)) && has_area(s.box(slot))) visit(slot);
        },
        origin);
}

/// The high and low ends of a slope's face, in pixels.
inline std::pair<Vec2, Vec2> top_of(const Piece& slope) {
    const Rect box = slope.box.rect();
    const bool rises_right = slope.uphill > 0;
    return {{rises_right ? box.right() : box.x, box.y},
            {rises_right ? box.x : box.right(), box.y + to_pixels(slope.drop)}};
}

} // namespace troupe::detail
