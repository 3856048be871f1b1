#pragma once

#include "world/solids.hpp"

// Moving one body along one axis, in layers: `take_turn` calls `travel` and then brings the riders
// along. That follows slopes by means of `push_and_slide`, which pushes others aside and then calls
// `slide`, which stops at the first solid. It always looks first, so no fault above it can put a
// body inside a wall.
namespace troupe::detail {

/// The most parts that a long move is cut into, to keep it near its line.
inline constexpr Distance most_legs = 64;

/// Why a body is moving.
enum class Drive : std::uint8_t {
    own,     // a stop costs it speed
    carried, // the same rights, at no cost
    pushed,  // it also passes the push on to what would stop its own move
};

struct Move {
    Slot slot = 0;
    Way way;
    Distance distance = 0;
    Drive drive = Drive::own;

    Move by(Distance other_distance) const { return {slot, way, other_distance, drive}; }
};

/// Each returns how far the body went.
Distance slide(State& s, const Move& move);
Distance push_and_slide(State& s, const Move& move);
/// `cleared` says that the way ahead has been pushed clear already. Reports the side of a stop.
Distance travel(State& s, const Move& move, bool cleared = false);
/// With `pushes` false, it is stopped by what it would have pushed.
Distance take_turn(State& s, const Move& move, bool pushes = true);

/// Takes the movers as far as is sure to be free, and pushes each body once. How far each has gone
/// counts toward its own move, so that a turn of its own can make the rest and find what stops it.
void push_together(State& s, Way way, std::span<const Progress> movers);
/// The same, and then their riders follow.
void take_turn_together(State& s, Way way, std::span<const Progress> movers);

/// From now on the body stays behind when it is carried sideways.
void put_off_ride(State& s, Slot slot);
/// Ends that, and gives how far to the right it has been left behind.
Distance collect_ride(State& s, Slot slot);

/// How far the body can go before the first solid. Leaves the bodies up to there, and those that
/// stop it, in `work->ahead`, nearest first.
Distance look_ahead(State& s, const Move& move);
/// Goes the distance that `look_ahead` has just found.
void advance(State& s, const Move& move, Distance free);

/// Whether `other`, if in the way of the move, is pushed ahead of it.
bool gives_way(const State& s, Slot other, const Move& move);
bool would_push(State& s, const Move& move);

inline bool is_crate(const State& s, Slot slot) {
    return (s.status[slot].traits & (pushable | prop)) == pushable;
}

/// Nothing pushes the one who set it moving, and what only follows its ground down pushes nobody.
inline bool spares(const State& s, Slot other, const Move& move) {
    const Turn& turn = s.work->turn;
    return other == turn.mover || (!turn.pushes && move.way == turn.way) ||
           (move.way == down && move.drive == Drive::carried);
}

/// Whether `other`, once pushed as far as it goes, ends the move. A crate crushes nobody.
inline bool holds_back(const State& s, Slot other, const Move& move) {
    return stops(s, other, move.slot, move.way) ||
           (buries(s, move.slot, other) && (is_crate(s, move.slot) || spares(s, other, move)));
}

/// For a rise that a slope forces. A carrier lifts its riders, even those that would stop it
/// jumping.
inline Drive lifting_drive(const State& s, Slot slot) {
    return s.status[slot].is(carries) ? Drive::pushed : Drive::carried;
}

/// Must come before each move within a turn, but for those of a mover that carries nobody.
void note_displaced(State& s, Slot slot);
/// How far the body has gone the turn's way since it began.
Distance gone_in_turn(const State& s, Slot slot);

/// Moves a body with nothing to stop it, and meets what is where it lands. Leaves the bodies that
/// it now overlaps, and did not before, in `work->ahead`.
void jump(State& s, Slot slot, Shift by);

/// Moves a body by its velocity and thrust, or a prop to its goal, under all the rules. It leaves
/// off at a fall onto a body that has yet to fall, and at a move that must be shared.
void move_body(State& s, Slot slot, Shift by);
/// Completes the moves that were left off.
void finish_moves(State& s);

/// Meets the overlaps that stand as the step begins, then gets each body clear of its solids.
void get_clear(State& s);
/// Marks as crushed each suspect that is inside a solid.
void check_suspects(State& s);

inline Scratch& scratch_of(State& s, Slot slot) {
    auto& scratch = s.work->scratch;
    if (scratch.size() <= slot) scratch.resize(s.count());
    return scratch[slot];
}

/// How far the body has come down in this step.
inline Distance fallen(const State& s, Slot slot) {
    return Distance{s.place[slot].position()[1]} - s.place[slot].previous[1];
}

/// With the members that follow `step` valid for this step.
inline Scratch& step_scratch_of(State& s, Slot slot) {
    Scratch& scratch = scratch_of(s, slot);
    if (scratch.step != s.work->step) {
        scratch.step = s.work->step;
        scratch.carrier = scratch.shover = nobody;
        scratch.shoves = 0;
        scratch.searches = 0;
        scratch.in_island = scratch.rides_later = false;
        scratch.taken = {};
    }
    return scratch;
}

/// Null if nothing has been noted of the body in this step.
inline const Scratch* find_step_scratch(const State& s, Slot slot) {
    const Workspace& work = *s.work;
    const bool noted = slot < work.scratch.size() && work.scratch[slot].step == work.step;
    return noted ? &work.scratch[slot] : nullptr;
}

/// How far others have taken the body that way in this step, beyond what it has set against its own
/// move.
inline Distance taken_by_others(const State& s, Slot slot, Way way) {
    const Scratch* scratch = find_step_scratch(s, slot);
    return scratch != nullptr ? scratch->taken[way.index()] : 0;
}
inline void add_taken(State& s, Slot slot, Way way, Distance distance) {
    step_scratch_of(s, slot).taken[way.index()] += distance;
}

/// What was known about stuck bodies no longer holds if one of those involved has moved.
inline void note_moved(State& s, Slot slot) {
    Workspace& work = *s.work;
    if (slot < work.scratch.size() && work.scratch[slot].stuck_epoch == work.stuck_epoch)
        ++work.stuck_epoch;
}

inline bool is_one_leg(const Box& box, Shift by) {
    const auto short_on = [&](int axis) { return 2 * std::abs(by[axis]) <= box.size(axis); };
    return short_on(0) || short_on(1) || !has_area(box);
}

/// The fewest for which a leg is at most half the box on one axis or the other.
inline Distance legs_for(const Box& box, Shift by) {
    if (is_one_leg(box, by)) return 1;
    const auto needed = [&](int axis) { return (2 * std::abs(by[axis]) - 1) / box.size(axis) + 1; };
    return std::min({needed(0), needed(1), most_legs});
}

} // namespace troupe::detail
