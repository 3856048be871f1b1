#include "stage/launches.hpp"

#include "stage/state.hpp"

#include <algorithm>

namespace troupe {
namespace detail {
namespace {

void drop_own_thrust(Actor actor) {
    const Vec3 speed = state_of(actor.stage()).character(record_of(actor)).tuning.speed;
    const Vec2 thrust = actor.thrust();
    actor.Body::set_thrust({speed.x > 0 ? 0 : thrust.x, speed.y > 0 ? 0 : thrust.y});
}

// Walls and forces may have taken some of it already.
Vec2 still_there(Vec2 part, Vec2 velocity) {
    const auto on_axis = [](double own, double all) {
        return std::clamp(all, std::min(own, 0.0), std::max(own, 0.0));
    };
    return {on_axis(part.x, velocity.x), on_axis(part.y, velocity.y)};
}

void fade(Actor actor, Launch& launch, double dt) {
    launch.left = still_there(launch.left, actor.velocity());
    // What goes up is left to gravity.
    const bool falls = actor.gravity_scale() != 0 && has_gravity(actor.stage());
    if (falls) launch.left.y = std::min(launch.left.y, 0.0);
    const Vec2 fading{launch.left.x, falls ? 0 : launch.left.y};
    const double most = launch.drag * dt;
    const Vec2 lost = length(fading) <= most ? fading : normalized(fading) * most;
    actor.set_velocity(actor.velocity() - lost);
    launch.left -= lost;
}

} // namespace

void fade_launches(Stage& stage, double dt) {
    StageState& s = state_of(stage);
    s.launches.for_each([&](Slot slot, const Launch&) {
        const ActorId id{slot, s.actors[slot].generation};
        if (!takes_part(stage, id) || stage[id].is_frozen()) return;
        Launch& launch = *s.launches.find(slot);
        if (launch.ticks > 0) fade(stage[id], launch, dt);
        if (launch.left == Vec2{} && !launch.stuns()) return stage[id].end_launch();
        ++launch.ticks;
    });
}

void hold_stunned(Stage& stage) {
    StageState& s = state_of(stage);
    s.launches.for_each([&](Slot slot, const Launch& launch) {
        const ActorId id{slot, s.actors[slot].generation};
        if (launch.ticks <= launch.stun_ticks && launch.stun_ticks > 0 && takes_part(stage, id))
            drop_own_thrust(stage[id]);
    });
}

} // namespace detail

using namespace detail;

void Actor::launch(Vec2 speed, int stun_ticks, double drag) const {
    if (stun_ticks < 0) throw Error("launch: stun_ticks cannot be negative");
    if (!(drag >= 0)) throw Error("launch: the drag cannot be negative");
    const States shown = stage().state("launched");
    set_velocity(speed);
    if (speed.x != 0) drop_own_thrust(*this); // or running into a blow would blunt it
    state_of(stage()).launches.set(slot(), {speed, drag, stun_ticks});
    set(shown);
}

void Actor::end_launch() const {
    Column<Launch>& launches = state_of(stage()).launches;
    const Launch* found = launches.find(slot());
    if (found == nullptr) return;
    set_velocity(velocity() - still_there(found->left, velocity()));
    launches.erase(slot());
    set("launched", false);
}

} // namespace troupe
