#include "stage/steering.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {
namespace detail {
namespace {

Hold hold_of(const StageState& s, Slot slot) {
    return s.actors[slot].has(steered) ? s.steering[slot].hold : Hold::none;
}

// An entry counts only while its actor is `steered`, and starts afresh each time.
Steering& open_steering(StageState& s, Slot slot) {
    if (s.actors[slot].has(steered)) return s.steering[slot];
    s.actors[slot].set(steered, true);
    if (slot >= s.steering.size()) s.steering.resize(slot + 1);
    return s.steering[slot] = {};
}

void close_if_plain(StageState& s, Slot slot) {
    if (!s.steering[slot].way && s.steering[slot].hold == Hold::none)
        s.actors[slot].set(steered, false);
}

void set_way(StageState& s, Slot slot, Vec2 direction) {
    const Vec2 size{std::abs(direction.x), std::abs(direction.y)};
    if (!std::isfinite(size.x) || !std::isfinite(size.y))
        throw Error("steer: the direction must be finite");
    const auto bit = [](bool on, States which) { return States{on ? which.bits : 0}; };
    ActorRecord& record = s.actors[slot];
    record.state = (record.state & ~state::moving) | bit(direction.x < 0, state::moving_left) |
                   bit(direction.x > 0, state::moving_right) |
                   bit(direction.y < 0, state::moving_up) |
                   bit(direction.y > 0, state::moving_down);
    const Vec3 speed = s.role(record).tuning.speed;
    record.set(steep, size.y > size.x && (speed.y > 0 || speed.x <= 0));
    const bool one_of_eight = size.x == 0 || size.y == 0 || size.x == size.y;
    const bool bits_say_all = size == Vec2{} || (one_of_eight && std::max(size.x, size.y) >= 1);
    if (bits_say_all && !record.has(steered)) return;
    open_steering(s, slot).way = bits_say_all ? std::nullopt : std::optional(direction);
    close_if_plain(s, slot);
}

} // namespace

Vec2 way_of(const StageState& s, Slot slot) {
    const Tuning& tuning = s.role(s.actors[slot]).tuning;
    if (!s.actors[slot].has(steered) || !s.steering[slot].way)
        return heading(s.actors[slot].state, tuning);
    const Vec2 asked = *s.steering[slot].way;
    Vec2 way{tuning.speed.x > 0 ? asked.x : 0, tuning.speed.y > 0 ? asked.y : 0};
    way = way / std::max({std::abs(way.x), std::abs(way.y), 1.0}); // so that its square is finite
    return way / std::max(length(way), 1.0);
}

void release_thrust(StageState& s, Slot slot) {
    s.actors[slot].set(driven, true);
    if (!holds_thrust(s, slot)) return;
    s.steering[slot].hold = Hold::none;
    close_if_plain(s, slot);
}

void steer_by_bits(StageState& s, Slot slot) {
    s.actors[slot].set(steered | steep, false);
    s.actors[slot].set(driven, true);
}

void steer_by_control(Actor actor, Vec2 direction) {
    StageState& s = state_of(actor.stage());
    const Slot slot = actor.id().slot;
    const States was = actor.state();
    set_way(s, slot, direction);
    const Hold hold = hold_of(s, slot);
    if (hold == Hold::used || (hold == Hold::renewed && actor.state() != was))
        release_thrust(s, slot);
}

void use_held_thrust(StageState& s, Slot slot) {
    if (holds_thrust(s, slot)) s.steering[slot].hold = Hold::used;
}

} // namespace detail

using namespace detail;

void Actor::steer(Vec2 direction) const {
    StageState& s = state_of(stage());
    set_way(s, slot(), direction);
    release_thrust(s, id().slot);
}

void Actor::set_thrust(Vec2 thrust) const {
    ActorRecord& record = record_of(*this);
    StageState& s = state_of(stage());
    const Vec2 was = this->thrust();
    Body::set_thrust(thrust);
    const Vec3 speed = s.role(record).tuning.speed;
    if (speed.x <= 0 && speed.y <= 0) return;
    // An axis with no speed is the game's anyway, and setting only that takes nothing over.
    const bool may_be_one_axis =
        (speed.y <= 0 && thrust.x == was.x) || (speed.x <= 0 && thrust.y == was.y);
    const Hold hold = hold_of(s, id().slot);
    if (may_be_one_axis && hold == Hold::none) return;
    open_steering(s, id().slot).hold = may_be_one_axis ? std::max(hold, Hold::renewed) : Hold::set;
    record.set(driven, false);
}

} // namespace troupe
