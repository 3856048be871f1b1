#include "world/broad_phase.hpp"
#include "world/island.hpp"
#include "world/motion.hpp"
#include "world/reports.hpp"
#include "world/slide.hpp"

#include <initializer_list>

namespace troupe::detail {
namespace {

void return_to_confines(State& s, Slot slot) {
    if (contains(s.confines[slot], s.box(slot))) return;
    Shift back{};
    for (const int axis : {0, 1}) {
        const Span span = allowed_span(s, slot, axis);
        const Distance at = s.box(slot).low[axis];
        if (span.holds(at)) continue;
        const Way outward{axis, at > span.last ? 1 : -1};
        back[axis] = std::clamp(at, span.first, span.last) - at;
        report_side(s, slot, outward);
        lose_speed(s.motion[slot], outward);
    }
    if (back == Shift{}) return;
    jump(s, slot, back);
    add_suspect(s, slot);
}

// A pile falls from the bottom up whatever its slots, or the upper bodies would land on the lower
// in mid-air, or push them on before their own fall.
bool must_wait(State& s, Slot slot, Distance fall) {
    if (s.forces_added == 0) return false; // nothing falls, and down is a way like any other
    const Status& status = s.status[slot];
    if (!status.step.logged || status.is(prop) || !(s.motion[slot].velocity.y > 0)) return false;
    bool waits = false;
    const Box& box = s.box(slot);
    const auto look = [&](Slot other) {
        const Status& below = s.status[other];
        const Distance gap = down.gap(box, s.box(other));
        // Even to arrive flush is too soon on a carrier, which would then take it down again.
        if (gap < 0 || gap > fall - (below.is(carries) ? 0 : 1) ||
            !overlap_on(0, box, s.box(other)))
            return;
        if (gap == fall && !overlap(used_reach(s, slot), used_reach(s, other))) return;
        const bool pending = (other > slot || below.marked(waiting)) && !below.is(prop);
        waits = waits || (pending && below.marked(falling) &&
                          (s.motion[other].velocity.y > 0 || below.is(carries)) &&
                          is_solid_either_way(s, slot, other));
    };
    const Filter& filter = s.filter(slot);
    const auto enter = [&](const BodyIndex::Node& node) {
        return !waits && (node.tags.any(filter.solid) || node.eager.any(filter.tags)) &&
               down.gap(box, node.core) >= 0;
    };
    for_each_nearby(s, slot, strip_ahead(box, down, fall), enter, look);
    return waits;
}

// A body that was taken down in place of its own fall still stands on what is under it. It keeps
// its speed only if that is the ground's too, as it is in a pile that falls freely or as one.
void rest_on_ground(State& s, const Progress& progress) {
    const Slot slot = progress.slot;
    const bool outrun = progress.shared == 0 && taken_by_others(s, slot, down) > 0;
    const Move move{slot, down, progress.by[1], outrun ? Drive::own : Drive::carried};
    if (look_ahead(s, move) > 0) return;
    advance(s, move, 0);
    report_side(s, slot, down);
    if (outrun) lose_speed(s.motion[slot], down);
}

// The list of those that it must make this move with, if any. One who only walks on a heap, or
// jumps off it, and carries nobody, does so alone.
std::vector<Progress>* company_for(State& s, const Move& move, bool has_shared) {
    if (!is_in_island(s, move.slot) || taken_by_others(s, move.slot, move.way) >= move.distance)
        return nullptr;
    const Status& status = s.status[move.slot];
    if (!has_shared && (move.way == down || status.is(pushable | prop) || would_push(s, move)))
        return &s.work->shared_moves[move.way.index()];
    return move.way.axis == 0 && status.is(carries) ? &s.work->walks : nullptr;
}

// Puts the move on a list for later, if it cannot make this part of it now.
[[gnu::always_inline]] inline bool leave_off(State& s, Progress& progress, const Move& part,
                                             bool has_shared) {
    if (part.way == down && !has_shared && !progress.let_fall &&
        must_wait(s, part.slot, part.distance)) {
        progress.let_fall = true;
        s.work->falls.push_back(progress);
    } else if (std::vector<Progress>* company = company_for(s, part, has_shared)) {
        progress.shared = part.distance;
        company->push_back(progress);
    } else {
        return false;
    }
    s.status[part.slot].mark(waiting);
    return true;
}

// What is left of a body's own move, once the way that others have taken it is set against that.
Distance deduct_taken(State& s, const Move& move) {
    const Distance done = std::min(taken_by_others(s, move.slot, move.way), move.distance);
    if (done > 0) add_taken(s, move.slot, move.way, -done);
    return move.distance - done;
}

// `has_shared` says that the part that it has got to was begun together with others. All that can
// be pushed has been by then.
void go_on(State& s, Progress& progress, bool has_shared = false) {
    const Slot slot = progress.slot;
    const Shift& by = progress.by;
    Status& status = s.status[slot];
    const Distance legs = legs_for(s.box(slot), by);
    for (Distance& part = progress.part; part < 2 * legs; ++part, has_shared = false) {
        const auto axis = static_cast<int>(part % 2);
        const Distance whole = std::abs(by[axis]);
        const Distance length =
            legs == 1 ? whole : whole * (part / 2 + 1) / legs - whole * (part / 2) / legs;
        if (length == 0 || progress.stopped[axis]) continue;
        const Way way{axis, by[axis] > 0 ? 1 : -1};
        progress.taken_down |= way == down && !has_shared && taken_by_others(s, slot, way) > 0;
        if (leave_off(s, progress, {slot, way, length}, has_shared)) return;
        const Distance left = deduct_taken(s, {slot, way, length});
        progress.stopped[axis] = left > 0 && take_turn(s, {slot, way, left}, !has_shared) < left;
        if (progress.stopped[axis]) lose_speed(s.motion[slot], way);
    }
    if (progress.taken_down && !progress.stopped[1]) rest_on_ground(s, progress);
    if (by[1] < 0) status.step.sides &= static_cast<std::uint8_t>(~down.side());
    if (status.is(confined) && !status.is(prop)) return_to_confines(s, slot);
}

// Empties the list, which may then take those who leave off again.
std::span<Progress> take_foremost_first(State& s, std::vector<Progress>& list, Way way) {
    Workspace& work = *s.work;
    work.keyed.clear();
    for (std::uint32_t i = 0; i < list.size(); ++i)
        work.keyed.push_back({lowest_first(static_cast<Unit>(way.front(s.box(list[i].slot)))), i});
    sort_by_key(work.keyed, work.spare_keyed);
    work.resumed.clear();
    for (const SortEntry& each : work.keyed) work.resumed.push_back(list[each.item]);
    list.clear();
    return work.resumed;
}

void walk_with_ride(State& s, Progress& walker) {
    const Slot slot = walker.slot;
    const Way own{0, walker.by[0] > 0 ? 1 : -1};
    const Distance ride = own.sign * collect_ride(s, slot);
    const Distance left = deduct_taken(s, {slot, own, walker.shared});
    // As ever in an island, a crate's ride counts toward its own move.
    const Distance both = is_crate(s, slot) && ride > 0 ? std::max(ride, left) : ride + left;
    const Move move{slot, both < 0 ? own.back() : own, std::abs(both)};
    walker.stopped[0] = take_turn(s, move, false) < both;
    if (walker.stopped[0]) lose_speed(s.motion[slot], own);
    ++walker.part;
}

// A tower of walkers goes from the bottom up. Each makes its ride and its own move as one, so that
// it is moved once, and not by each of those beneath it.
void finish_walks(State& s) {
    const auto walkers = take_foremost_first(s, s.work->walks, down);
    for (const Progress& walker : walkers) put_off_ride(s, walker.slot);
    for (Progress& walker : walkers) walk_with_ride(s, walker);
    for (Progress& walker : walkers) go_on(s, walker);
}

// Each round takes every mover at least one part further.
void finish_shared_moves(State& s, std::initializer_list<Way> ways) {
    Workspace& work = *s.work;
    const auto is_awaited = [&](Way way) { return !work.shared_moves[way.index()].empty(); };
    while (!work.walks.empty() || std::ranges::any_of(ways, is_awaited)) {
        for (const Way way : ways) {
            finish_walks(s);
            if (!is_awaited(way)) continue;
            const auto movers = take_foremost_first(s, work.shared_moves[way.index()], way);
            take_turn_together(s, way, movers);
            for (Progress& mover : movers) go_on(s, mover, true);
        }
    }
}

} // namespace

void move_body(State& s, Slot slot, Shift by) {
    Progress progress{.slot = slot, .by = by};
    go_on(s, progress);
}

// An island's fall comes last, when those who waited for it have joined in.
void finish_moves(State& s) {
    constexpr Way left{0, -1};
    constexpr Way right{0, 1};
    finish_shared_moves(s, {left, right, up});
    for (Progress& fall : take_foremost_first(s, s.work->falls, down)) go_on(s, fall);
    finish_shared_moves(s, {left, right, up, down});
}

} // namespace troupe::detail
