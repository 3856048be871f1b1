#include "world/broad_phase.hpp"
#include "world/motion.hpp"
#include "world/reports.hpp"
#include "world/slide.hpp"

namespace troupe::detail {
namespace {

void return_to_confines(State& s, Slot slot) {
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
    if (s.forces.empty()) return false; // nothing falls, and down is a way like any other
    if (!s.status[slot].step.logged || !(s.motion[slot].velocity.y > 0)) return false;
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
                          (s.filter(other).tags.any(s.filter(slot).solid) ||
                           s.filter(slot).tags.any(s.filter(other).solid)));
    };
    const Filter& filter = s.filter(slot);
    const auto enter = [&](const BodyIndex::Node& node) {
        return !waits && (node.tags.any(filter.solid) || node.eager.any(filter.tags)) &&
               down.gap(box, node.core) >= 0;
    };
    for_each_nearby(s, slot, strip_ahead(box, down, fall), enter, look);
    return waits;
}

// How far others have taken the body down in this step, beyond what it has set against its own
// fall.
Distance* sunk_by_others(State& s, Slot slot) {
    Workspace& work = *s.work;
    const bool noted = slot < work.scratch.size() && work.scratch[slot].step == work.step;
    return noted && work.scratch[slot].sunk > 0 ? &work.scratch[slot].sunk : nullptr;
}

// A body that was taken down in place of its own fall still stands on what is under it. It keeps
// its speed only if that is the ground's too, as it is in a pile that falls freely.
void rest_on_ground(State& s, Slot slot, Distance fall) {
    const bool outrun = sunk_by_others(s, slot) != nullptr;
    const Move move{slot, down, fall, outrun ? Drive::own : Drive::carried};
    if (look_ahead(s, move) > 0) return;
    advance(s, move, 0);
    report_side(s, slot, down);
    if (outrun) lose_speed(s.motion[slot], down);
}

void go_on(State& s, Progress progress) {
    auto& [slot, by, part, stopped] = progress;
    Status& status = s.status[slot];
    const Distance legs = legs_for(s.box(slot), by);
    bool taken_down = false;
    for (; part < 2 * legs; ++part) {
        const auto axis = static_cast<int>(part % 2);
        const Distance whole = std::abs(by[axis]);
        Distance length =
            legs == 1 ? whole : whole * (part / 2 + 1) / legs - whole * (part / 2) / legs;
        if (length == 0 || stopped[axis]) continue;
        const Way way{axis, by[axis] > 0 ? 1 : -1};
        if (way == down && !status.is(prop)) {
            if (!status.marked(waiting) && must_wait(s, slot, length)) {
                status.mark(waiting);
                return s.work->waiting.push_back(progress);
            }
            if (Distance* sunk = sunk_by_others(s, slot)) {
                const Distance done = std::min(*sunk, length);
                *sunk -= done;
                length -= done;
                taken_down = true;
            }
        }
        stopped[axis] = length > 0 && take_turn(s, {slot, way, length, Drive::own}) < length;
        if (stopped[axis]) lose_speed(s.motion[slot], way);
    }
    if (taken_down && !stopped[1]) rest_on_ground(s, slot, by[1]);
    if (by[1] < 0) status.step.sides &= static_cast<std::uint8_t>(~down.side());
    if (status.is(confined) && !status.is(prop)) return_to_confines(s, slot);
}

} // namespace

void move_body(State& s, Slot slot, Shift by) { go_on(s, {.slot = slot, .by = by}); }

void finish_falls(State& s) {
    s.work->chains.release_all(s);
    auto& falls = s.work->waiting;
    auto& order = s.work->keyed;
    order.clear();
    for (std::uint32_t i = 0; i < falls.size(); ++i)
        order.push_back({lowest_first(s.box(falls[i].slot).high[1]), i});
    sort_by_key(order, s.work->spare_keyed);
    for (const SortEntry& each : order) {
        release_chains_at(s, falls[each.item].slot);
        go_on(s, falls[each.item]);
    }
    s.work->chains.release_all(s);
    falls.clear();
}

} // namespace troupe::detail
