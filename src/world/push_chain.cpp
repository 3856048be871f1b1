#include "world/push_chain.hpp"

#include "world/broad_phase.hpp"
#include "world/slide.hpp"

#include <utility>

namespace troupe::detail {
namespace {

// Up to a cell that could stop the body. One that lists its contacts would show in what order it
// came to any cell, and is kept clear of them all.
Distance room_among_cells(const State& s, Slot slot, Way way, Distance room) {
    const Box& box = s.box(slot);
    for (const Box& at : {box, shifted(box, way, room)}) {
        if (!contains(at, with_room_for_wedge(s, slot, at))) return 0;
    }
    const Filter& filter = s.filter(slot);
    const Tags tags = s.status[slot].is(wants_contacts) ? filter.listens : filter.solid;
    s.tiles.scan(box, way, room, tags, [&](const Piece& piece, Point) {
        if (const auto at = approach(box, way, piece)) room = std::min(room, at->gap);
        if (piece.overlaps(box)) room = 0;
    });
    return room;
}

void move_in_chain(State& s, Slot slot, Way way, Distance distance) {
    if (distance == 0) return;
    const Box from = s.box(slot);
    const Box to = shifted(from, way, distance);
    meet_cells_on_the_way(s, s.tiles, from, {slot, way, distance, Drive::pushed}, distance);
    relocate(s, slot, unite(from, to), to);
}

} // namespace

void PushChains::clear() {
    if (held_ > 0) members_.clear(); // a step has thrown
    chains_.clear();
    held_ = 0;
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
    const Distance room = room_for(s, slot, way, chain);
    if (room <= 0) return false;
    members_[rear].behind = slot;
    add(s, slot, chain, room);
    return true;
}

// No more than its own size, so that nobody gets as far as where the next but one was left.
Distance PushChains::room_for(State& s, Slot slot, Way way, std::uint32_t chain) {
    if (s.status[slot].is(carries)) return 0; // its riders follow each move
    const Box& box = s.box(slot);
    Distance room = std::min({box.size(0), box.size(1), room_in_confines(s, slot, box, way)});
    room = room_among_cells(s, slot, way, room);
    if (room <= 0) return 0;

    const Box strip = strip_ahead(box, way, room);
    const Box ground = unite(box, strip);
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
    return chain.rear == rear && chain.way == way && chain.gone + distance <= chain.limit;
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

// The rear is where it seems to be, so only what is ahead of it counts.
Box PushChains::ground_of(const State& s, Slot member) const {
    const Chain& chain = chains_[members_[member].chain];
    const Box strip = strip_ahead(s.box(member), chain.way, chain.limit - members_[member].gone);
    return member == chain.rear ? strip : unite(s.box(member), strip);
}

[[gnu::noinline]] void PushChains::release_near(State& s, Slot slot, const Box& region) {
    if (holds(slot)) release(s, members_[slot].chain);
    release_others(s, slot, region, none);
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
        move_in_chain(s, slot, chain.way, owed - now);
        if (chain.way == down) step_scratch_of(s, slot).sunk += owed - now;
        if (now > 0) note_displaced(s, slot);
        move_in_chain(s, slot, chain.way, now);
        slot = member.behind;
    }
    busy_ = false;
}

} // namespace troupe::detail
