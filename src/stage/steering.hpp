#pragma once

#include "stage/record.hpp"

#include <troupe/content/character.hpp>
#include <troupe/content/layout.hpp>
#include <troupe/world/body.hpp>

#include <numbers>

namespace troupe::detail {

/// -1, 0 or 1. Opposite bits cancel.
inline double axis_of(States now, States negative, States positive) {
    return static_cast<int>(now.any(positive)) - static_cast<int>(now.any(negative));
}

/// The share of each axis's top speed that the bits ask for. A diagonal is no faster.
inline Vec2 heading(States now, const Tuning& tuning) {
    const Vec2 way{tuning.speed.x > 0 ? axis_of(now, state::moving_left, state::moving_right) : 0,
                   tuning.speed.y > 0 ? axis_of(now, state::moving_up, state::moving_down) : 0};
    return way.x * way.y != 0 ? way * (std::numbers::sqrt2 / 2) : way;
}

/// Which way each actor is asked to go, and whether that or a thrust of the game's has the say.
/// For most actors the record tells all, and nothing is kept here.
class Steering {
public:
    /// The movement bits take the signs that it has on screen. Refuses one that is not finite.
    void set_way(Slot slot, ActorRecord& record, const Tuning& tuning, Vec2 direction,
                 const Layout& projection);
    /// As `heading`, for an actor that may have been steered more finely than its bits can say.
    Vec2 way_of(Slot slot, const ActorRecord& record, const Tuning& tuning) const;
    /// As it was asked for, or zero if the bits say all.
    Vec2 fine_way(Slot slot, const ActorRecord& record) const {
        return record.has(fine_steering) ? ways_[slot] : Vec2{};
    }

    /// Takes the way of an actor of another stage, whose record comes with it.
    void adopt(Slot slot, const Steering& from, Slot was, const ActorRecord& record) {
        if (!record.has(fine_steering)) return;
        if (slot >= ways_.size()) ways_.resize(slot + 1);
        ways_[slot] = from.ways_[was];
    }

    /// The game has changed the movement bits, which now say all.
    static void note_bits(ActorRecord& record) {
        record.set(fine_steering | mostly_vertical, false);
        release_thrust(record);
    }
    /// The game has changed the thrust.
    static void note_thrust(ActorRecord& record, Vec3 speed, Vec2 was, Vec2 now);
    /// A controlled actor has taken a step.
    static void note_step(ActorRecord& record) {
        if (holds_thrust(record)) record.thrust_hold = ThrustHold::used;
    }
    static bool holds_thrust(const ActorRecord& record) {
        return record.thrust_hold != ThrustHold::none;
    }
    /// Gives steering the say again.
    static void release_thrust(ActorRecord& record) {
        record.set(steering_thrust, true);
        record.thrust_hold = ThrustHold::none;
    }

    std::size_t heap_bytes() const { return heap_bytes_of(ways_); }

private:
    std::vector<Vec2> ways_; // by slot; one counts only while its actor has `fine_steering`
};

} // namespace troupe::detail
