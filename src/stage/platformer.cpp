#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {
namespace {

// The speed that rises by that height in whole ticks, each of which loses speed before it moves.
double launch_speed(double height, double gravity, double dt) {
    const double half_tick = gravity * dt / 2;
    return half_tick + std::sqrt(half_tick * half_tick + 2 * gravity * height);
}

bool drops_through(Actor actor) {
    actor.drop();
    return !actor.would_stop(Side::below);
}

bool is_dying(Actor actor) { return actor.state().any(state::dying | state::dead); }

} // namespace

void PlatformerController::check() const {
    if (const auto faults = faults_of({.control = settings}); !faults.empty())
        throw Error("control: " + faults.front());
}

void PlatformerController::before_step(Actor actor, const Intent& intent, Context& ctx) {
    const double gravity = std::abs(actor.stage().require_gravity() * actor.gravity_scale());
    const bool allowed = std::exchange(jump_allowed_, false);
    takeoff_.reset();
    actor.drive({intent.way.x, 0});
    if (is_dying(actor)) return;
    notice_launch(actor);

    const bool grounded = actor.sides().below && actor.velocity().y >= 0;
    if (grounded) stand(actor, ctx.dt());
    if (intent.jump.pressed) buffered_ = settings.buffer_ticks + 1;

    Vec2 velocity = actor.velocity();
    jumping_ = jumping_ && velocity.y < 0;
    if (jumping_ && !intent.jump.held) {
        velocity.y *= settings.jump_cut;
        jumping_ = false;
    }
    if (buffered_ > 0 && (coyote_ > 0 || allowed)) {
        if (coyote_ == 0) lift_ = {}; // that of the last ground is long past
        buffered_ = coyote_ = 0;
        if (!(grounded && intent.way.y > 0 && settings.drop_through && drops_through(actor))) {
            const Vec2 before = velocity;
            const double speed = launch_speed(settings.jump_height, gravity, ctx.dt());
            velocity = {velocity.x + lift_.x, std::min(lift_.y, 0.0) - speed};
            borrowed_ += lift_.x;
            jumping_ = true;
            takeoff_ = {before, velocity};
        }
    }
    actor.set_velocity(velocity);
    rise_ = velocity.y;
    buffered_ = std::max(buffered_ - 1, 0);
    coyote_ = std::max(coyote_ - 1, 0);
}

// The whole slip at once, since x moves before y.
Vec2 PlatformerController::nudge(Actor actor, Context& ctx) {
    if (is_dying(actor)) return {};
    notice_launch(actor); // by an input handler or a movement hook
    const Vec2 move = actor.total_velocity() * ctx.dt();
    if (move.y >= 0 || length(move) > 1000) return {};
    const bool walled =
        move.x != 0 && actor.would_stop(move.x < 0 ? Side::left : Side::right, std::abs(move.x));
    return slip_round_corner(actor, {.ahead = Side::above,
                                     .distance = -move.y,
                                     .most = settings.corner_slip,
                                     .from = {walled ? 0 : move.x, 0},
                                     .lean = move.x});
}

void PlatformerController::after_step(Actor actor, Context& /*ctx*/) {
    const bool airborne = !actor.sides().below;
    jumped_ = false;
    if (const auto takeoff = std::exchange(takeoff_, {})) {
        jumped_ = airborne && actor.moved().y < 0 && !actor.is_frozen() && !actor.parent();
        // Otherwise one that was held still would leap when it is let go.
        if (!jumped_ && actor.velocity() == takeoff->after) {
            actor.set_velocity(takeoff->before);
            borrowed_ -= lift_.x;
            jumping_ = false;
        }
    }
    if (actor.velocity().y < std::min(rise_, 0.0)) forget_jump(); // a force threw it
    rise_ = actor.velocity().y;
    if (actor.is_frozen()) return;
    actor.set(state::airborne, airborne);
    actor.set(state::rising, airborne && actor.total_velocity().y < 0);
}

void PlatformerController::stand(Actor actor, double dt) {
    coyote_ = settings.coyote_ticks + 1;
    // Walls and drag may have taken some of what was borrowed already.
    const Vec2 velocity = actor.velocity();
    const double left = std::clamp(velocity.x, std::min(borrowed_, 0.0), std::max(borrowed_, 0.0));
    actor.set_velocity({velocity.x - left, velocity.y});
    borrowed_ = 0;

    const auto ground =
        settings.keep_lift_speed ? actor.stage().world().find(actor.ground()) : std::nullopt;
    lift_ = ground ? ground->moved() / dt : Vec2{};
    if (ground && !ground->def().carries) lift_.x = 0;
}

// If the game has sent it upward since this last looked, as a spring does, that rise is no jump of
// its own: the button can neither cut it short nor replace it.
void PlatformerController::notice_launch(Actor actor) {
    const double now = actor.velocity().y;
    const double was = std::exchange(rise_, now);
    // A jump that the game slows a little, as by a drag of its own, is still the same jump.
    if (now < 0 && (now < was || now > 0.9 * was)) forget_jump();
}

void PlatformerController::forget_jump() {
    jumping_ = false;
    coyote_ = 0;
}

} // namespace troupe
