#include "stage/movement.hpp"

namespace troupe {
namespace detail {

void apply_fine_steering(StageState& s, Body body, double dt) {
    const Slot slot = body.id().slot;
    ActorRecord& record = s.actors[slot];
    const Tuning& tuning = s.character(record).tuning;
    const Vec2 way = s.steering.way_of(slot, record, tuning);
    // How hard it speeds up, slows and turns round does not depend on how far a stick is pushed.
    const auto next = [&](double thrust, double share, double top, double acceleration,
                          double deceleration, double seconds) {
        const double goal = share * top;
        double rate = acceleration;
        if (thrust * goal >= 0) {
            const bool speeds_up = std::abs(goal) > std::abs(thrust);
            rate = speeds_up ? acceleration * std::abs(share) / length(way) : deceleration;
        }
        if (!(rate > 0)) return goal;
        return std::clamp(std::clamp(goal, thrust - rate * seconds, thrust + rate * seconds), -top,
                          top);
    };
    accelerate(body, record, tuning, way, next, dt);
}

void apply_z_thrust(StageState& s, Slot slot, double dt) {
    ActorRecord& record = s.actors[slot];
    const Tuning& tuning = s.character(record).tuning;
    const double way = axis_of(record.state, state::moving_in, state::moving_out);
    if (tuning.speed.z <= 0 || (way == 0 && !record.has(has_height))) return;
    record.set(has_height, true);
    double& thrust = s.heights.edit(slot).thrust;
    thrust = next_thrust(thrust, way, tuning.speed.z, std::abs(tuning.acceleration.z),
                         std::abs(tuning.deceleration.z), dt);
}

void step_height(StageState& s, Slot slot, double dt) {
    ActorRecord& record = s.actors[slot];
    Height& height = s.heights.edit(slot);
    height.previous = height.z;
    height.velocity -= s.character(record).tuning.z_gravity * dt;
    height.z += (height.velocity + height.thrust) * dt;
    record.state &= ~(state::airborne | state::rising);
    if (height.z > 0) {
        record.state |=
            height.z > height.previous ? state::airborne | state::rising : state::airborne;
        return;
    }
    height = {0, height.previous, 0, std::max(height.thrust, 0.0)};
    record.set(has_height, height.previous > 0 || height.thrust > 0);
}

} // namespace detail

Movement defaults::movement(Actor actor, Context& ctx) {
    detail::StageState& s = detail::state_of(actor.stage());
    detail::ActorRecord& record = detail::record_of(actor);
    detail::apply_thrust(s, actor, record, s.character(record).tuning, ctx.dt());
    detail::apply_z_thrust(s, actor.id().slot, ctx.dt());
    return Movement::go_on;
}

} // namespace troupe
