#include "stage/steering.hpp"

#include "stage/state.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {

using namespace detail;

void Steering::set_way(Slot slot, ActorRecord& record, const Tuning& tuning, Vec2 direction,
                       const Layout& projection) {
    const Vec2 size{std::abs(direction.x), std::abs(direction.y)};
    if (!std::isfinite(size.x) || !std::isfinite(size.y))
        throw Error("steer: the direction must be finite");
    const auto bit = [](bool on, States which) { return States{on ? which.bits : 0}; };
    const Vec2 seen = offset_on_screen(projection, direction);
    record.state = (record.state & ~state::moving) | bit(seen.x < 0, state::moving_left) |
                   bit(seen.x > 0, state::moving_right) | bit(seen.y < 0, state::moving_up) |
                   bit(seen.y > 0, state::moving_down);
    record.set(mostly_vertical,
               std::abs(seen.y) > std::abs(seen.x) && (tuning.speed.y > 0 || tuning.speed.x <= 0));
    const bool one_of_eight = size.x == 0 || size.y == 0 || size.x == size.y;
    const bool bits_say_all = size == Vec2{} || (one_of_eight && std::max(size.x, size.y) >= 1);
    record.set(fine_steering, !bits_say_all);
    if (bits_say_all) return;
    if (slot >= ways_.size()) ways_.resize(slot + 1);
    ways_[slot] = direction;
}

Vec2 Steering::way_of(Slot slot, const ActorRecord& record, const Tuning& tuning) const {
    if (!record.has(fine_steering | projected)) return heading(record.state, tuning);
    const Vec2 asked =
        record.has(fine_steering)
            ? ways_[slot]
            : way_on_ground({axis_of(record.state, state::moving_left, state::moving_right),
                             axis_of(record.state, state::moving_up, state::moving_down)});
    Vec2 way{tuning.speed.x > 0 ? asked.x : 0, tuning.speed.y > 0 ? asked.y : 0};
    way = way / std::max({std::abs(way.x), std::abs(way.y), 1.0}); // so that its square is finite
    return way / std::max(length(way), 1.0);
}

void Steering::note_thrust(ActorRecord& record, Vec3 speed, Vec2 was, Vec2 now) {
    if (speed.x <= 0 && speed.y <= 0) return;
    // An axis with no speed is the game's anyway, and setting only that takes nothing over.
    const bool may_be_one_axis =
        (speed.y <= 0 && now.x == was.x) || (speed.x <= 0 && now.y == was.y);
    if (may_be_one_axis && !holds_thrust(record)) return;
    record.thrust_hold =
        may_be_one_axis ? std::max(record.thrust_hold, ThrustHold::renewed) : ThrustHold::set;
    record.set(steering_thrust, false);
}

void Actor::steer(Vec2 direction) const {
    ActorRecord& record = record_of(*this);
    StageState& s = state_of(stage());
    s.steering.set_way(id().slot, record, s.character(record).tuning, direction, s.projection);
    Steering::release_thrust(record);
}

[[gnu::flatten]] void Actor::drive(Vec2 direction) const {
    ActorRecord& record = record_of(*this);
    StageState& s = state_of(stage());
    const States was = record.state;
    s.steering.set_way(id().slot, record, s.character(record).tuning, direction, s.projection);
    if (record.thrust_hold == ThrustHold::used ||
        (record.thrust_hold == ThrustHold::renewed && record.state != was))
        Steering::release_thrust(record);
}

// Flattened, since a crowd's AI calls it for each actor in each tick.
[[gnu::flatten]] void Actor::set_thrust(Vec2 thrust) const {
    ActorRecord& record = record_of(*this);
    const Vec2 was = this->thrust();
    Body::set_thrust(thrust);
    Steering::note_thrust(record, state_of(stage()).character(record).tuning.speed, was, thrust);
}

} // namespace troupe
