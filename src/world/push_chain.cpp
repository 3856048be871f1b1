#include "world/push_chain.hpp"

#include "world/broad_phase.hpp"
#include "world/slide.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace troupe::detail {
namespace {

// Up to a cell that could stop the body. One that lists its contacts shows in what order it came to
// cells, so all that it may yet come to must be equally far.
Distance room_among_cells(const State& s, Slot slot, Way way, Distance room) {
    const Box& box = s.box(slot);
    const Status& status = s.status[slot];
    const bool near_slope =
        std::ranges::any_of(std::array{box, shifted(box, way, room)}, [&](const Box& at) {
            return !contains(at, with_room_for_wedge(s, slot, at));
        });
    if (near_slope && (way != down || status.is(dropping))) return 0;

    const Filter& filter = s.filter(slot);
    const Tags tags = status.is(wants_contacts) ? filter.listens : filter.solid;
    std::optional<Distance> nearest;
    s.tiles.scan(box, way, room, tags, [&](const Piece& piece, Point) {
        // Which staggered cell it meets depends on where it then is.
        const bool bars = piece.tags.any(filter.solid) || s.tiles.lattice().is_staggered();
        const auto at = approach(box, way, piece);
        if (piece.overlaps(box) && (bars || at)) room = 0;
        if (!at) return;
        if (bars) room = std::min(room, at->gap);
        if (nearest && *nearest != at->gap) room = std::min(room, std::max(*nearest, at->gap));
        nearest = std::min(nearest.value_or(at->gap), at->gap);
    });
    return near_slope ? room - 1 : room; // it has no wedge until it lands
}

// Those who only touch a carrier from above are concerned in where it is.
Box with_deck(const State& s, Slot slot, const Box& box) {
    return s.status[slot].is(carries) ? unite(box, strip_ahead(box, up, 1)) : box;
}

void move_in_chain(State& s, Slot slot, Way way, Distance distance) {
    if (distance == 0) return;
    const Box from = s.box(slot);
    const Box to = shifted(from, way, distance);
    meet_cells_on_the_way(s, s.tiles, from, {slot, way, distance, Drive::pushed}, distance);
    relocate(s, slot, unite(from, to), to);
}

// For moves of earlier turns.
void catch_up_with_chain(State& s, Slot slot, Way way, Distance distance) {
    move_in_chain(s, slot, way, distance);
    if (way == down) step_scratch_of(s, slot).sunk += distance;
}

} // namespace

void PushChains::clear() {
    if (held_ > 0) members_.clear(); // a step has thrown
    chains_.clear();
    held_ = 0;
    keeper_ = none;
    busy_ = false;
}

bool PushChains::start(State& s, Slot front, Way way) {
    const Distance room = room_for(s, front, way, none);
    if (room <= 0) return false;
    chains_.push_back({.way = way, .front = front, .limit = room, .most_fallen = fallen(s, front)});
    ++held_;
    add(s, front, static_cast<std::uint32_t>(chains_.size() - 1), room);
    return true;
}

bool PushChains::join(State& s, Slot slot, Slot rear) {
    const std::uint32_t chain = members_[rear].chain;
    const Way way = chains_[chain].way;
    if (holds(slot) || way.gap(s.box(slot), s.box(rear)) != 0) return false;
    if (way == down && !bears_only(s, rear, slot, unite(s.box(rear), ground_of(s, rear))))
        return false;
    const Distance room = room_for(s, slot, way, chain);
    if (room <= 0) return false;
    members_[rear].behind = slot;
    add(s, slot, chain, room);
    return true;
}

void PushChains::start_stack(State& s, std::span<const Slot> riders) {
    if (std::ranges::any_of(riders, [&](Slot slot) { return holds(slot); })) return;
    const auto chain = static_cast<std::uint32_t>(chains_.size());
    // No ground reaches the deck under the front, so whoever has that is free to move.
    const auto clear_of_deck = [&](Slot slot) { return Distance{s.box(slot).size(1)} - 1; };
    const Slot front = riders.front();
    chains_.push_back(
        {.way = down, .front = front, .limit = clear_of_deck(front), .is_stack = true});
    ++held_;
    add(s, front, chain, clear_of_deck(front));
    for (std::size_t i = 1; i < riders.size(); ++i) {
        const Slot carrier = riders[i - 1];
        const Slot slot = riders[i];
        const Distance room = std::min(room_for(s, slot, down, chain), clear_of_deck(slot));
        members_[carrier].behind = slot;
        add(s, slot, chain, room);
        // One that has fallen farther than its carrier is not owed all of the next ride.
        if (room <= 0 || down.gap(s.box(slot), s.box(carrier)) != 0 ||
            fallen(s, slot) > fallen(s, carrier) ||
            !bears_only(s, slot, i + 1 < riders.size() ? riders[i + 1] : none, ground_of(s, slot)))
            return release(s, chain);
    }
}

// Any other rider would have to follow each move.
bool PushChains::bears_only(State& s, Slot member, Slot rider, const Box& region) {
    if (!s.status[member].is(carries)) return true;
    const std::uint32_t chain = members_[member].chain;
    const Box decks = with_deck(s, member, region);
    release_others(s, member, decks, chain);
    bool only = true;
    for_each_linked(s, member, decks, every_node, [&](Slot other) {
        if (other == rider || (holds(other) && members_[other].chain == chain)) return;
        only = only && !(overlap(s.box(other), decks) && stops(s, member, other, down));
    });
    return only;
}

// No more than its own size, so that nobody gets as far as where the next but one was left.
Distance PushChains::room_for(State& s, Slot slot, Way way, std::uint32_t chain) {
    if (way.axis == 0 && s.status[slot].is(carries)) return 0; // it may pass under a rider
    const Box& box = s.box(slot);
    Distance room = std::min({box.size(0), box.size(1), room_in_confines(s, slot, box, way)});
    room = room_among_cells(s, slot, way, room);
    if (room <= 0) return 0;

    const Box strip = strip_ahead(box, way, room);
    const Box ground = with_deck(s, slot, with_room_for_wedge(s, slot, unite(box, strip)));
    pad_reach(s, slot, ground);
    release_others(s, slot, ground, chain);
    for_each_linked(s, slot, ground, every_node, [&](Slot other) {
        if (holds(other) && members_[other].chain == chain) return;
        // The short cuts move a body without looking first.
        if (overlap(s.reach[other], ground)) s.status[other].mark(slow_path);
        const Distance gap = way.gap(box, s.box(other));
        if (gap >= 0 && overlap(s.box(other), strip)) room = std::min(room, gap);
    });
    return room;
}

void PushChains::add(State& s, Slot slot, std::uint32_t chain, Distance room) {
    Chain& own = chains_[chain];
    own.rear = slot;
    own.limit = std::min(own.limit, own.gone + room);
    own.most_fallen = std::max(own.most_fallen, fallen(s, slot) - own.gone);
    if (members_.size() <= slot) members_.resize(s.count());
    members_[slot] = {.chain = chain, .gone = own.gone};
}

bool PushChains::can_give(Slot rear, Way way, Distance distance) const {
    if (!holds(rear)) return false;
    const Chain& chain = chains_[members_[rear].chain];
    return !chain.is_stack && chain.rear == rear && chain.way == way &&
           chain.gone + distance <= chain.limit;
}

Distance PushChains::most_fallen(Slot rear) const {
    const Chain& chain = chains_[members_[rear].chain];
    return chain.most_fallen + chain.gone;
}

void PushChains::push(State& s, Slot rear, Distance distance) {
    Chain& chain = chains_[members_[rear].chain];
    members_[rear].gone = chain.gone += distance;
    chain.last_push = distance;
    chain.last_turn = s.work->turn.stamp;
    busy_ = true;
    note_displaced(s, rear);
    move_in_chain(s, rear, chain.way, distance);
    busy_ = false;
}

bool PushChains::can_follow(State& s, Slot front, Distance distance) {
    if (!holds(front)) return false;
    const Chain& chain = chains_[members_[front].chain];
    return chain.is_stack && chain.front == front && chain.last_turn != s.work->turn.stamp &&
           chain.gone + distance <= chain.limit && bears_only(s, front, none, s.box(front));
}

void PushChains::follow(State& s, Slot front, Distance distance) {
    Chain& chain = chains_[members_[front].chain];
    members_[front].gone = chain.gone += distance;
    chain.last_push = distance;
    chain.last_turn = s.work->turn.stamp;
}

void PushChains::leave_stack(State& s, Slot slot) {
    if (!holds(slot)) return;
    Chain& chain = chains_[members_[slot].chain];
    if (!chain.is_stack || chain.front != slot || chain.rear == slot) return;
    chain.front = std::exchange(members_[slot], {}).behind;
    const Distance owed = chain.gone - std::exchange(members_[chain.front].gone, chain.gone);
    busy_ = true;
    catch_up_with_chain(s, chain.front, down, owed);
    busy_ = false;
}

// The end that is moved is where it seems to be. Only what is ahead of a rear counts, and the front
// of a stack looks for itself.
Box PushChains::ground_of(const State& s, Slot member) const {
    const Chain& chain = chains_[members_[member].chain];
    if (chain.is_stack && member == chain.front) return nowhere;
    const Box strip = strip_ahead(s.box(member), chain.way, chain.limit - members_[member].gone);
    if (!chain.is_stack && member == chain.rear) return strip;
    return with_deck(s, member, unite(s.box(member), strip));
}

[[gnu::noinline]] void PushChains::release_near(State& s, Slot slot, const Box& region) {
    if (holds(slot) && slot != keeper_) release(s, members_[slot].chain);
    release_others(s, slot, region, holds(slot) ? members_[slot].chain : none);
}

void PushChains::release_others(State& s, Slot slot, const Box& region, std::uint32_t spared) {
    if (s.filter(slot).presence == Presence::none) return;
    // A neighbour's move could have put it in the log, on which its own fall depends.
    const bool all = !s.status[slot].step.logged;
    noticed_.clear();
    for_each_linked(s, slot, all ? s.reach[slot] : region, every_node, [&](Slot other) {
        if (!holds(other) || members_[other].chain == spared) return;
        if (all || overlap(ground_of(s, other), region)) noticed_.push_back(members_[other].chain);
    });
    for (const std::uint32_t chain : noticed_) release(s, chain);
}

void PushChains::release_all(State& s) {
    for (std::uint32_t chain = 0; held_ > 0; ++chain) release(s, chain);
}

void PushChains::release(State& s, std::uint32_t index) {
    Chain& chain = chains_[index];
    if (std::exchange(chain.released, true)) return;
    --held_;
    const Turn& turn = s.work->turn;
    const bool pushed_now = turn.mover != nobody && turn.stamp == chain.last_turn;
    busy_ = true;
    for (Slot slot = chain.front; slot != none;) {
        const Member member = std::exchange(members_[slot], {});
        const Distance owed = chain.gone - member.gone;
        // The present turn keeps its own account of those that it moves.
        const Distance now = pushed_now ? std::min(owed, chain.last_push) : 0;
        catch_up_with_chain(s, slot, chain.way, owed - now);
        if (now > 0) note_displaced(s, slot);
        move_in_chain(s, slot, chain.way, now);
        slot = member.behind;
    }
    busy_ = false;
}

} // namespace troupe::detail
