#include "world/broad_phase.hpp"

#include <utility>

namespace troupe::detail {
namespace {

// A list begins short, and moves once if it must.
constexpr std::uint32_t short_list = 4;
constexpr std::uint32_t long_list = 32;

std::uint32_t new_list(Workspace& work, std::uint32_t length) {
    work.neighbours_end += length;
    if (work.neighbours.size() < work.neighbours_end)
        work.neighbours.resize(work.neighbours_end + work.neighbours_end / 2);
    return work.neighbours_end - length;
}

void add_neighbour(State& s, Slot slot, Slot other) {
    Workspace& work = *s.work;
    Status& status = s.status[slot];
    if (status.marked(crowded)) return;
    const std::uint32_t count = status.step.neighbours;
    if (count == long_list) return status.mark(crowded | slow_path);
    std::uint32_t& first = work.first_neighbour[slot];
    if (count == 0) first = new_list(work, short_list);
    if (count == short_list) {
        const std::uint32_t old = std::exchange(first, new_list(work, long_list));
        std::copy_n(&work.neighbours[old], short_list, &work.neighbours[first]);
    }
    if (count % 4 == 0) std::fill_n(&work.neighbours[first + count], 4, other);
    work.neighbours[first + count] = other;
    ++status.step.neighbours;
}

void add_paired(State& s, Slot slot) {
    if (s.status[slot].step.logged) return;
    s.work->paired.push_back(slot);
    s.meetings.enter(s, slot);
}

// Padding must change nothing, so it alone puts nobody in the log. False if one is left out.
bool log_neighbours(State& s, Slot a, Slot b) {
    if (s.status[a].step.logged && s.status[b].step.logged) return true;
    if (!overlap(used_reach(s, a), used_reach(s, b))) return false;
    add_paired(s, a);
    add_paired(s, b);
    return true;
}

Margin& margin_for(State& s, Slot slot) {
    Workspace& work = *s.work;
    if (!s.status[slot].marked(padded)) {
        if (work.margin_of.size() <= slot) work.margin_of.resize(s.count());
        work.margin_of[slot] = static_cast<std::uint32_t>(work.margins.size());
        Margin& margin = work.margins.emplace_back();
        margin.slot = slot;
        margin.planned = margin.used = s.reach[slot];
        s.status[slot].mark(padded);
    }
    return work.margins[work.margin_of[slot]];
}

// Any walker may come to a slope, and rise or sink as far as it goes across.
void pad_for_slopes(State& s) {
    for (Slot slot = 0; slot < s.count(); ++slot) {
        const Filter& filter = s.filter(slot);
        const Status& status = s.status[slot];
        if (filter.presence == Presence::none || !s.tiles.slope_tags().any(filter.solid) ||
            status.marked(slow_path))
            continue;
        const Distance width = s.box(slot).size(0);
        const Distance across = used_reach(s, slot).size(0) - width;
        if (across == 0 || 2 * across > width) continue;
        s.reach[slot] = unite(
            s.reach[slot], with_room_to_climb(margin_for(s, slot).used, static_cast<Unit>(across)));
    }
}

Distance shorter_side(const Box& box) { return std::min(box.size(0), box.size(1)); }

} // namespace

void start_neighbours(State& s) {
    Workspace& work = *s.work;
    work.paired.clear();
    work.margins.clear();
    work.neighbours_end = 0;
    if (s.filter_table.listed_bodies() == 0) return;
    work.first_neighbour.resize(s.count());
    for (const auto [slot, by] : s.strays) {
        if (s.filter(slot).presence == Presence::none) continue;
        const Distance pad = std::min(Distance{by} * 3 / 2, shorter_side(s.box(slot)) / 3);
        s.reach[slot] = grown(margin_for(s, slot).used, {pad, pad});
    }
    if (s.tiles.slope_tags()) pad_for_slopes(s);
}

void remove_padding(State& s) {
    s.strays.clear();
    for (const Margin& margin : s.work->margins) {
        s.reach[margin.slot] = margin.used;
        if (!s.status[margin.slot].marked(slow_path)) continue;
        Distance by = 0;
        for (const Way way : {up, down, Way{0, -1}, Way{0, 1}})
            by = std::max(by, way.front(margin.used) - way.front(margin.planned));
        if (by > 0) s.strays.push_back({margin.slot, saturated(by)});
    }
}

void mark_crowded(State& s, Slot slot) {
    add_paired(s, slot);
    s.status[slot].mark(crowded | slow_path);
}

void link_neighbours(State& s, Slot a, Slot b) {
    const Filter& theirs = s.filter(b);
    if (!s.filter(a).concerns(theirs.tags, theirs.listens)) return;
    add_neighbour(s, a, b);
    add_neighbour(s, b, a);
    if (theirs.tags.any(s.filter(a).solid) || theirs.solid.any(s.filter(a).tags)) {
        s.status[a].mark(slow_path);
        s.status[b].mark(slow_path);
    }
    if (log_neighbours(s, a, b)) return;
    for (const Slot slot : {a, b}) {
        if (s.status[slot].marked(padded)) margin_for(s, slot).loose = true;
    }
}

void pad_reach(State& s, Slot slot, const Box& region) {
    Box& reach = s.reach[slot];
    if (contains(reach, region)) return;
    margin_for(s, slot);
    const Box linked = std::exchange(reach, unite(reach, region));
    s.work->index.grow(s, slot);
    // A link between two who are crowded and in the log changes nothing.
    const bool settled = s.status[slot].marked(crowded) && s.status[slot].step.logged;
    const auto has_news = [&](const BodyIndex::Node& node) {
        return !overlap(node.core, linked) && (!settled || node.uncrowded || node.unlogged);
    };
    search_neighbours(s, slot, reach, has_news, [&](Slot other) {
        if (!overlap(s.reach[other], linked)) link_neighbours(s, slot, other);
    });
}

[[gnu::noinline]] void extend_reach(State& s, Slot slot, const Box& region) {
    Box& reach = s.reach[slot];
    if (s.filter(slot).presence == Presence::none) {
        reach = unite(reach, region);
        s.status[slot].mark(slow_path);
        return s.work->index.grow(s, slot);
    }
    Margin& margin = margin_for(s, slot);
    margin.used = unite(margin.used, region);
    if (!contains(reach, region)) {
        const Distance pad = shorter_side(s.box(slot)) / 8;
        pad_reach(s, slot, grown(region, {pad, pad}));
    }
    if (!std::exchange(margin.loose, false)) return;
    const auto log = [&](Slot other) { margin.loose |= !log_neighbours(s, slot, other); };
    const auto enter = [&](const BodyIndex::Node& node) {
        return node.unlogged || !s.status[slot].step.logged;
    };
    for_each_linked(s, slot, reach, enter, log);
}

} // namespace troupe::detail
