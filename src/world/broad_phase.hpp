#pragma once

#include "world/wedge.hpp"

// The broad phase. Two bodies are neighbours when their reaches overlap and their tags concern each
// other. Throughout a step, each body either has all its neighbours in its list or is marked
// crowded and searches the index. Most have none, and move with no search at all.
//
// A body that is pushed or carried leaves the reach that it planned, and must search for more
// neighbours. So that it seldom has to, its reach is padded: for the rest of that step, and from
// the start of the next.
namespace troupe::detail {

/// Finds all neighbours at once, from the reaches as planned.
void find_neighbours(State& s);

/// Forgets all neighbours, and pads the reaches of those that strayed in the last step.
void start_neighbours(State& s);
/// Ends a step, and notes who has strayed.
void remove_padding(State& s);

/// For two whose reaches overlap and that are not linked yet.
void link_neighbours(State& s, Slot a, Slot b);
void mark_crowded(State& s, Slot slot);

/// Calls `visit(other)` for each neighbour whose reach overlaps the region, by way of the index.
template <class Enter, class Visit>
[[gnu::noinline]] void search_neighbours(State& s, Slot slot, const Box& region, Enter enter,
                                         Visit visit) {
    const Filter& filter = s.filter(slot);
    s.work->index.search(
        s, region,
        [&](const BodyIndex::Node& node) {
            return filter.concerns(node.tags, node.listens) && enter(node);
        },
        [&](Slot other) {
            const Filter& theirs = s.filter(other);
            if (other != slot && theirs.presence != Presence::none &&
                filter.concerns(theirs.tags, theirs.listens)) {
                visit(other);
            }
        });
}

inline constexpr auto every_node = [](const BodyIndex::Node&) { return true; };

/// Of a body that is not crowded. Up to the next multiple of four, what follows is also slots.
inline std::span<const Slot> neighbours_of(const State& s, Slot slot) {
    const std::size_t count = s.status[slot].step.neighbours;
    if (count == 0) return {};
    return {&s.work->neighbours[s.work->first_neighbour[slot]], count};
}

/// A body's reach without any padding.
inline const Box& used_reach(const State& s, Slot slot) {
    return s.status[slot].marked(padded) ? s.work->margins[s.work->margin_of[slot]].used
                                         : s.reach[slot];
}

void extend_reach(State& s, Slot slot, const Box& region);
/// Finds the body's neighbours in that region too, though it may never go there.
void pad_reach(State& s, Slot slot, const Box& region);

/// Must come before a body looks at a region or is taken there. It widens its reach if need be.
[[gnu::always_inline]] inline void cover(State& s, Slot slot, const Box& region) {
    if (!contains(used_reach(s, slot), region)) extend_reach(s, slot, region);
}

/// Calls `visit(other)` for each neighbour whose reach overlaps a region of the body's own, and
/// perhaps for others, in no fixed order. `enter` may turn down parts of the index that cannot
/// matter. The visitor may shrink the region.
template <class Enter, class Visit>
void for_each_linked(State& s, Slot slot, const Box& region, Enter enter, Visit visit) {
    if (s.status[slot].marked(crowded)) return search_neighbours(s, slot, region, enter, visit);
    for (const Slot other : neighbours_of(s, slot)) visit(other);
}

/// The same for any region.
template <class Enter, class Visit>
void for_each_nearby(State& s, Slot slot, const Box& region, Enter enter, Visit visit) {
    if (s.filter(slot).presence == Presence::none) return;
    cover(s, slot, region);
    for_each_linked(s, slot, region, enter, visit);
}

/// The same for just those whose box overlaps the region.
template <class Enter, class Visit>
void for_each_neighbour(State& s, Slot slot, const Box& region, Enter enter, Visit visit) {
    for_each_nearby(s, slot, region, enter, [&](Slot other) {
        if (overlap(s.box(other), region)) visit(other);
    });
}

/// How far the box is from another that is ahead of it, in that strip. Otherwise negative.
[[gnu::always_inline]] inline Distance gap_in_strip(const State& s, Slot slot, const Box& box,
                                                    Way way, const Box& strip, Slot other) {
    const bool in_strip = overlap(s.box(other), strip) || enters_wedge(s, slot, strip, way, other);
    return in_strip ? way.gap(box, s.box(other)) : -1;
}

/// `for_each_ahead` for a body that is crowded.
template <class Visit>
[[gnu::noinline]] void search_ahead(State& s, Slot slot, const Box& box, Way way,
                                    const Distance& last_gap, Visit visit) {
    Box strip = strip_ahead(box, way, last_gap + 1);
    const Tags own = s.filter(slot).tags;
    const Tags eager = eager_for(s, slot);
    const auto is_ahead = [&](const BodyIndex::Node& node) {
        return (node.tags.any(eager) || node.eager.any(own)) && way.gap(box, node.core) >= 0;
    };
    search_neighbours(s, slot, strip, is_ahead, [&](Slot other) {
        const Distance gap = gap_in_strip(s, slot, box, way, strip, other);
        if (gap >= 0 && gap <= last_gap) visit(other, gap);
        strip = strip_ahead(box, way, last_gap + 1);
    });
}

/// A bit for each in a list whose box overlaps the region.
inline std::uint64_t overlapping_in(const State& s, std::span<const Slot> list, Box region) {
    std::uint64_t hits = 0;
    for (std::size_t at = 0; at < list.size(); at += 4) {
        const Slot* four = &list[at];
        hits |= overlap_bits(lanes_of(region), [&](int i) { return s.box(four[i]); }) << at;
    }
    return hits;
}

/// Calls `visit(other, gap)` for each neighbour that the box reaches within `last_gap`, which the
/// visitor may lower. What the box already overlaps is not ahead of it. It may leave out one that
/// is solid neither way, if neither of the two has anything left to hear of the other.
template <class Visit>
[[gnu::always_inline]] inline void for_each_ahead(State& s, Slot slot, const Box& box, Way way,
                                                  const Distance& last_gap, Visit visit) {
    if (s.filter(slot).presence == Presence::none) return;
    const Box strip = strip_ahead(box, way, last_gap + 1);
    cover(s, slot, strip);
    if (s.status[slot].marked(crowded)) [[unlikely]]
        return search_ahead(s, slot, box, way, last_gap, visit);
    const std::span<const Slot> list = neighbours_of(s, slot);
    s.work->index.spend(std::ssize(list));
    std::uint64_t hits = (std::uint64_t{1} << list.size()) - 1;
    // First all at once, since few are in the way and no branch could guess which.
    const bool wedges = way.axis == 0 && s.tiles.slope_tags();
    if (list.size() > 1 && !wedges) hits &= overlapping_in(s, list, strip);
    for (; hits != 0; hits &= hits - 1) {
        const Slot other = list[std::countr_zero(hits)];
        const Distance gap = gap_in_strip(s, slot, box, way, strip, other);
        if (gap >= 0 && gap <= last_gap) visit(other, gap);
    }
}

} // namespace troupe::detail
