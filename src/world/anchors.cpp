#include "world/anchors.hpp"

#include "world/access.hpp"
#include "world/broad_phase.hpp"
#include "world/family.hpp"
#include "world/pixel.hpp"
#include "world/solids.hpp"

#include <troupe/world/body.hpp>

namespace troupe::detail {
namespace {

// Each link can add half a pixel of error, so the chain is kept to this: a child of a rider of a
// rider. Those higher up a pile share an anchor.
constexpr int most_links = 3;

Shift move_of(const Place& place) {
    const Spot to = place.position();
    return {Distance{to[0]} - place.previous[0], Distance{to[1]} - place.previous[1]};
}

Slot anchor_of(const State& s, Slot slot) {
    const Status& status = s.status[slot];
    if (!status.is(attached) && !status.marked(riding)) return nobody;
    const Extra& extra = s.extras[slot];
    return holds(s, extra.anchor) ? extra.anchor.slot : extra.parent;
}

Point own_pixel(const State& s, Slot slot, double slice) {
    const Spot from = s.place[slot].previous;
    const Spot to = s.place[slot].position();
    const Spot move{to[0] - from[0], to[1] - from[1]};
    if (!is_slow(lanes_of(move)) || (move[0] == 0) != (move[1] == 0)) {
        return rounded(to_pixels(from) + to_pixels(move) * slice);
    }
    // Both axes change at the same slice, or the staircase would zigzag between ticks.
    const bool late = slice >= 0.5;
    const Spot at = late ? to : from;
    const Lag lag =
        late ? lag_after(lanes_of(from), lanes_of(to), s.status[slot].lag) : s.status[slot].lag;
    return {nearest_pixel(at[0]) + lag[0], nearest_pixel(at[1]) + lag[1]};
}

Point anchored_pixel(const State& s, Slot slot, double slice, int links) {
    const Slot anchor = links < most_links ? anchor_of(s, slot) : nobody;
    if (anchor == nobody) return own_pixel(s, slot, slice);
    const Point base = anchored_pixel(s, anchor, slice, links + 1);
    const Place& own = s.place[slot];
    const Place& theirs = s.place[anchor];
    const auto along = [&](int axis, int from) {
        const Distance move = move_of(own)[axis];
        const Distance drift = s.status[slot].is(attached) ? 0 : move - move_of(theirs)[axis];
        // Held by a wall while its carrier slides on, it keeps to the wall instead.
        if (move == 0 && drift != 0) return nearest_pixel(own.previous[axis]);
        const double offset = to_pixels(Distance{own.position()[axis]} - theirs.position()[axis]) -
                              to_pixels(drift) * (1 - slice);
        // Halves go down, where the anchor's went up, so that their errors never make a whole
        // pixel.
        return from + static_cast<int>(std::ceil(offset - 0.5));
    };
    return {along(0, base.x), along(1, base.y)};
}

void anchor_riders(State& s, Slot carrier) {
    const Slot below = anchor_of(s, carrier);
    const bool high = below != nobody && anchor_of(s, below) != nobody;
    for_each_ahead(s, carrier, s.box(carrier), up, 0, [&](Slot rider, Distance) {
        if (!stops(s, carrier, rider, down)) return;
        // Of several carriers, the one that it goes along with.
        if (s.status[rider].marked(riding) && move_of(s.place[rider]) != move_of(s.place[carrier]))
            return;
        s.status[rider].mark(riding);
        s.extra(rider).anchor = s.id(high ? below : carrier);
    });
}

} // namespace

void find_anchors(State& s) {
    auto& order = s.work->keyed;
    order.clear();
    for (const Slot slot : s.work->carriers) {
        if (s.status[slot].step.logged) order.push_back({lowest_first(s.box(slot).high[1]), slot});
    }
    sort_by_key(order, s.work->spare_keyed);
    for (const SortEntry& carrier : order) anchor_riders(s, carrier.item);
    for (const Slot root : s.work->family) {
        for_each_descendant(s, root, [&](Slot child) { s.extras[child].anchor = s.id(root); });
    }
}

BodyId WorldAccess::last_anchor(const World& world, BodyId id) {
    const State& s = state_of(bodies(world));
    Slot slot = id.slot;
    for (int links = 0; links < most_links && anchor_of(s, slot) != nobody; ++links)
        slot = anchor_of(s, slot);
    return s.id(slot);
}

Point pixel_of(const State& s, Slot slot, double slice) {
    if (s.status[slot].is(attached)) catch_up(s);
    return anchored_pixel(s, slot, std::clamp(slice, 0.0, 1.0), 0);
}

} // namespace troupe::detail
