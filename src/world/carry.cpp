// Carrying. Riders follow when the turn's pushing is over, and go by where everyone was as it
// began. So a rider ends at its old place on its carrier however each of them has been moved since.
#include "world/broad_phase.hpp"
#include "world/island.hpp"
#include "world/motion.hpp"
#include "world/solids.hpp"

namespace troupe::detail {
namespace {

// In a turn. A rider has few carriers, so only bodies that lift each other in a circle come to
// this.
constexpr int most_rides = 8;
// Not counting the mover. A crate or two that it bumps or carries make their whole move as well.
constexpr int shortest_row = 3;

[[gnu::always_inline]] inline Box box_before_turn(const State& s, Slot slot) {
    const Workspace& work = *s.work;
    const Box& box = s.box(slot);
    if (slot >= work.scratch.size() || work.scratch[slot].turn != work.turn.stamp) return box;
    const Lanes size = wrapping_difference(lanes_of(box), low_twice(lanes_of(box)));
    return box_of(wrapping_sum(lanes_of(work.scratch[slot].origin), size));
}

Scratch& turn_scratch_of(State& s, Slot slot) {
    Scratch& scratch = scratch_of(s, slot);
    if (scratch.turn != s.work->turn.stamp) {
        scratch.turn = s.work->turn.stamp;
        scratch.origin = s.box(slot).low;
        scratch.rides = 0;
        scratch.has_moved = false;
        s.work->displaced.push_back(slot);
    }
    return scratch;
}

void queue_riders(State& s, Slot carrier) {
    Workspace& work = *s.work;
    const Box start = box_before_turn(s, carrier);
    const Box deck = strip_ahead(start, up, 1);
    const auto enter = [&](const BodyIndex::Node& node) {
        return node.eager.any(s.filter(carrier).tags) && !overlap(node.core, start);
    };
    const bool rides_differ = work.turn.mover == nobody && work.turn.way.axis == 0;
    const Distance length = rides_differ ? gone_in_turn(s, carrier) : 0;
    if (s.filter(carrier).presence == Presence::none) return;
    cover(s, carrier, deck);
    for_each_linked(s, carrier, deck, enter, [&](Slot rider) {
        const Box box = box_before_turn(s, rider);
        if (box.high[1] != deck.high[1] || !overlap(box, deck)) return;
        if (rider == work.turn.mover || !stops(s, carrier, rider, down)) return;
        work.rides.push_back({length, work.turn.way.rear(s.box(rider)), rider, carrier});
        std::ranges::push_heap(work.rides);
    });
}

/// Takes a rider after its carrier: up first and down last, so that it keeps clear of it.
class Follower {
public:
    Follower(State& s, const Ride& ride)
        : s_(s), way_(s.work->turn.way), rider_(ride.rider), carrier_(ride.carrier) {}

    void follow() {
        if (++turn_scratch_of(s_, rider_).rides > most_rides) return;
        if (way_.axis == 0 && behind() > 0 && claim() && !keep_seat()) catch_up();
        if (!overlap_on(0, s_.box(rider_), s_.box(carrier_))) return;
        // One that another has just brought down onto this carrier has had that part of its ride.
        const bool landed = way_ == down && taken_by_others(s_, rider_, down) > 0;
        const Distance owed = fallen(s_, carrier_) - fallen(s_, rider_);
        sink(landed ? std::min(height(), owed) : height());
    }

private:
    Distance behind() const {
        return std::min(gone_in_turn(s_, carrier_), *s_.work->turn.farthest) -
               gone_in_turn(s_, rider_);
    }
    Distance height() const { return down.gap(s_.box(rider_), s_.box(carrier_)); }

    // Only the first body to move a rider in a step carries it sideways.
    bool claim() {
        Slot& first = step_scratch_of(s_, rider_).carrier;
        if (first == nobody) first = carrier_;
        return first == carrier_;
    }

    // In place of the ride, for one who has put that off.
    bool keep_seat() {
        Scratch& scratch = step_scratch_of(s_, rider_);
        const auto start = [&](Slot slot) { return Distance{box_before_turn(s_, slot).low[0]}; };
        if (scratch.rides_later && !scratch.seat) scratch.seat = start(rider_) - start(carrier_);
        return scratch.rides_later;
    }

    // More than one leg is needed only where a ceiling slopes as the ground does.
    void catch_up() {
        for (Distance leg = 0; leg < most_legs; ++leg) {
            if (height() < 0) travel(s_, {rider_, up, -height(), lifting_drive(s_, rider_)});
            Distance wanted = behind();
            const Distance gap = way_.gap(s_.box(rider_), s_.box(carrier_));
            if (height() < 0 && gap >= 0) wanted = std::min(wanted, gap);
            const Distance moved = travel(s_, {rider_, way_, wanted, Drive::carried});
            if (moved == 0 || behind() <= 0) return;
            sink(std::min(moved, height()));
        }
    }

    void sink(Distance distance) {
        if (distance > 0 && travel(s_, {rider_, down, distance, Drive::carried}) > 0) claim();
    }

    State& s_;
    Way way_;
    Slot rider_;
    Slot carrier_;
};

void carry_riders(State& s) {
    Workspace& work = *s.work;
    Distance farthest = 0;
    for (const Slot slot : work.displaced) farthest = std::max(farthest, gone_in_turn(s, slot));
    work.turn.farthest = farthest;
    for (;;) {
        for (const Slot carrier : work.moved_carriers) {
            work.scratch[carrier].has_moved = false;
            queue_riders(s, carrier);
        }
        work.moved_carriers.clear();
        if (work.rides.empty()) return;
        std::ranges::pop_heap(work.rides);
        const Ride ride = work.rides.back();
        work.rides.pop_back();
        Follower(s, ride).follow();
    }
}

Turn& begin_turn(State& s, Slot mover, Way way) {
    Turn& turn = s.work->turn;
    turn.mover = mover;
    turn.way = way;
    ++turn.stamp;
    turn.farthest.reset();
    return turn;
}

// Crates that are thrown the same way would else fly apart, each by the moves of all behind it.
void count_toward_own_moves(State& s) {
    const Workspace& work = *s.work;
    const Turn& turn = work.turn;
    const auto goes_along = [&](Slot slot) {
        if (turn.mover == nobody) return !turn.of_props || s.status[slot].is(prop);
        const Motion& motion = s.motion[slot];
        return slot != turn.mover && is_crate(s, slot) &&
               dot(motion.velocity + motion.thrust, turn.way.vector()) > 0;
    };
    if (turn.mover != nobody && (!is_crate(s, turn.mover) ||
                                 std::ranges::count_if(work.displaced, goes_along) < shortest_row))
        return;
    for (const Slot slot : work.displaced) {
        const Distance gone = gone_in_turn(s, slot);
        if (gone > 0 && goes_along(slot)) add_taken(s, slot, turn.way, gone);
    }
}

void end_turn(State& s) {
    Workspace& work = *s.work;
    if (!work.moved_carriers.empty()) carry_riders(s);
    for (const Slot slot : work.displaced) {
        const Distance sunk = Distance{s.box(slot).low[1]} - work.scratch[slot].origin[1];
        if (sunk > 0 && slot != work.turn.mover) add_taken(s, slot, down, sunk);
    }
    if (work.turn.way != down) count_toward_own_moves(s);
    find_islands(s);
    work.displaced.clear();
    work.turn.mover = nobody;
    work.turn.pushes = true;
}

} // namespace

Distance gone_in_turn(const State& s, Slot slot) {
    const Way way = s.work->turn.way;
    return way.front(s.box(slot)) - way.front(box_before_turn(s, slot));
}

void note_displaced(State& s, Slot slot) {
    Scratch& scratch = turn_scratch_of(s, slot);
    // What goes straight up pushes its riders.
    if (scratch.has_moved || !s.status[slot].is(carries) || s.work->turn.way == up) return;
    scratch.has_moved = true;
    s.work->moved_carriers.push_back(slot);
}

void put_off_ride(State& s, Slot slot) {
    Scratch& scratch = step_scratch_of(s, slot);
    scratch.rides_later = true;
    scratch.seat.reset();
}

Distance collect_ride(State& s, Slot slot) {
    Scratch& scratch = step_scratch_of(s, slot);
    scratch.rides_later = false;
    return scratch.seat ? s.box(scratch.carrier).low[0] + *scratch.seat - s.box(slot).low[0] : 0;
}

Distance take_turn(State& s, const Move& move, bool pushes) {
    begin_turn(s, move.slot, move.way).pushes = pushes;
    const Distance moved = travel(s, move);
    end_turn(s);
    return moved;
}

void take_turn_together(State& s, Way way, std::span<const Progress> movers) {
    begin_turn(s, nobody, way).of_props = s.status[movers.front().slot].is(prop);
    push_together(s, way, movers);
    end_turn(s);
}

} // namespace troupe::detail
