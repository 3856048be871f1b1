#include "stage/controls.hpp"

#include "stage/steering.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::detail {
namespace {

// The speed that rises by that height in whole ticks, each of which loses speed before it moves.
double launch_speed(Actor actor, double height, double dt) {
    const Gravity* own = actor.stage().world().find_force<Gravity>();
    const double gravity =
        std::abs((own != nullptr ? *own : Gravity{}).pull.y * actor.gravity_scale());
    const double half_tick = gravity * dt / 2;
    return half_tick + std::sqrt(half_tick * half_tick + 2 * gravity * height);
}

void stand(Actor actor, Controller& state, const Platformer& settings, double dt) {
    state.coyote = settings.coyote_ticks + 1;
    // Walls and drag may have taken some of what was borrowed already.
    const Vec2 velocity = actor.velocity();
    const double left =
        std::clamp(velocity.x, std::min(state.borrowed, 0.0), std::max(state.borrowed, 0.0));
    actor.set_velocity({velocity.x - left, velocity.y});
    state.borrowed = 0;

    const auto ground =
        settings.keep_lift_speed ? actor.stage().world().find(actor.ground()) : std::nullopt;
    state.lift = ground ? ground->moved() / dt : Vec2{};
    if (ground && !ground->def().carries) state.lift.x = 0;
}

void disown_rise(Controller& state) {
    state.jumping = false;
    state.coyote = 0;
}

bool drops_through(Actor actor) {
    actor.drop();
    return !actor.would_stop(Side::below);
}

} // namespace

void supply_gravity(Stage& stage) {
    StageState& s = state_of(stage);
    World& world = stage.world();
    const auto jumps = [](const Controller& each) {
        return std::holds_alternative<Platformer>(each.control);
    };
    if (world.find_force<Gravity>() != nullptr) {
        if (s.spare_gravity) world.remove_force(*s.spare_gravity);
        s.spare_gravity.reset();
    } else if (!s.spare_gravity && std::ranges::any_of(s.controllers, jumps)) {
        s.spare_gravity = world.add_force(SpareGravity{});
    }
}

void notice_launch(Actor actor, Controller& state) {
    const double now = actor.velocity().y;
    const double was = std::exchange(state.rise, now);
    // A jump that the game slows a little, as by a drag of its own, is still the same jump.
    if (now < 0 && (now < was || now > 0.9 * was)) disown_rise(state);
}

void finish_platformer(Actor actor, Controller& state) {
    const bool airborne = !actor.sides().below;
    if (const auto takeoff = std::exchange(state.takeoff, {})) {
        state.jumped = airborne && actor.moved().y < 0 && !actor.is_frozen() && !actor.parent();
        // Otherwise one that was held still would leap when it is let go.
        if (!state.jumped && actor.velocity() == takeoff->after) {
            actor.set_velocity(takeoff->before);
            state.borrowed = 0;
            state.jumping = false;
        }
    }
    if (actor.velocity().y < std::min(state.rise, 0.0)) disown_rise(state); // a force threw it
    state.rise = actor.velocity().y;
    if (actor.is_frozen()) return;
    actor.set(state::airborne, airborne);
    actor.set(state::rising, airborne && actor.total_velocity().y < 0);
}

void run_platformer(Actor actor, Controller& state, const Platformer& settings,
                    const Context& ctx) {
    const Input input = ctx.input();
    const Point way = input.direction(state.player);
    steer_by_control(actor, {1.0 * way.x, 0});
    notice_launch(actor, state);

    const bool grounded = actor.sides().below && actor.velocity().y >= 0;
    if (grounded) stand(actor, state, settings, ctx.dt());
    if (input.pressed("jump", state.player)) state.buffered = settings.buffer_ticks + 1;

    Vec2 velocity = actor.velocity();
    state.jumping = state.jumping && velocity.y < 0;
    if (state.jumping && !input.held("jump", state.player)) {
        velocity.y *= settings.jump_cut;
        state.jumping = false;
    }
    if (state.buffered > 0 && state.coyote > 0) {
        state.buffered = state.coyote = 0;
        if (!(grounded && way.y > 0 && settings.drop_through && drops_through(actor))) {
            state.jumping = true;
            const Vec2 before = velocity;
            state.borrowed = state.lift.x;
            velocity = {velocity.x + state.lift.x,
                        std::min(state.lift.y, 0.0) -
                            launch_speed(actor, settings.jump_height, ctx.dt())};
            state.takeoff = {before, velocity};
        }
    }
    actor.set_velocity(velocity);
    state.rise = velocity.y;
    state.buffered = std::max(state.buffered - 1, 0);
    state.coyote = std::max(state.coyote - 1, 0);
}

} // namespace troupe::detail
