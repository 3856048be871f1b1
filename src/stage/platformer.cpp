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

// A press this close to the ground is meant for it, and should not use up an air jump.
bool is_about_to_land(const moves::Turn& turn, int buffer_ticks) {
    const double fall = turn.actor.velocity().y * turn.dt * std::min(buffer_ticks, 3);
    return fall > 0 && turn.actor.would_stop(Side::below, std::min(fall, 1000.0));
}

Vec2 dash_way(const moves::Turn& turn, const Dash& settings) {
    Point way = turn.held();
    if (!settings.vertical || (turn.grounded && way.y > 0)) way.y = 0;
    if (way == Point{}) way.x = turn.actor.is(state::face_left) ? -1 : 1;
    return to_vec(way);
}

} // namespace

void PlatformerController::check() const {
    if (const auto faults = faults_of({.control = settings}); !faults.empty())
        throw Error("control: " + faults.front());
}

void PlatformerController::before_step(Actor actor, const Intent& intent, Context& ctx) {
    moves::Turn turn{actor, intent, ctx.dt(),
                     actor.stage().require_gravity() * actor.gravity_scale()};
    const bool allowed = std::exchange(jump_allowed_, false);
    takeoff_.reset();
    moments_ = {};
    if (is_dying(actor)) {
        stop_moves(actor);
        return actor.drive({intent.way.x, 0});
    }
    const std::optional<int> launch = actor.ticks_since_launch();
    turn.launched = launch.has_value();
    notice_launch(actor);
    if (launch == 0) {
        let_go(actor);
        jumping_ = false;
        borrowed_ = 0;
        refill();
    }

    if (climb_.is_on_top()) actor.set_velocity({actor.velocity().x, 0});
    turn.grounded = (actor.sides().below && actor.velocity().y >= 0) || climb_.is_on_top();
    if (turn.grounded) stand(actor, ctx.dt());
    if (intent.jump.pressed) buffered_ = settings.buffer_ticks + 1;
    jumping_ = jumping_ && actor.velocity().y < 0;
    if (jumping_ && !intent.jump.held) {
        actor.set_velocity({actor.velocity().x, actor.velocity().y * settings.jump_cut});
        jumping_ = false;
    }
    turn.jumping = jump_kind_ && actor.velocity().y < 0;

    if (has_moves()) update_moves(turn);
    if (buffered_ > 0) try_jump(turn, allowed);
    move(turn);
    moments_ = turn.moments;
    rise_ = actor.velocity().y;
    buffered_ = std::max(buffered_ - 1, 0);
    coyote_ = std::max(coyote_ - 1, 0);
}

// Also while one is under way that the game has since taken out of the settings.
bool PlatformerController::has_moves() const {
    return settings.wall_jump || settings.dash || settings.climb || settings.swim ||
           settings.ledge_grab || dash_.is_active() || climb_.is_active() || swim_.is_active() ||
           hang_.is_active();
}

// Of those that can have hold of the actor, the earlier wins.
void PlatformerController::update_moves(moves::Turn& turn) {
    const Actor actor = turn.actor;
    if (!settings.dash) dash_.stop(actor);
    if (settings.dash && dash_.update(turn, *settings.dash, dash_way(turn, *settings.dash))) {
        actor.set_velocity({});
        borrowed_ = 0;
        buffered_ = 0;
        jumping_ = false;
        jump_kind_ = {};
        wall_jump_.stop();
        if (dash_.way().y < 0) coyote_ = 0;
    }
    bool held = dash_.is_active();
    settings.climb && !held ? climb_.update(turn) : climb_.stop(actor);
    held = held || climb_.is_active();
    if (settings.swim) swim_.update(turn);
    if (!settings.swim || held) swim_.stop();
    held = held || swim_.is_active();
    settings.ledge_grab && !held ? hang_.update(turn) : hang_.stop();
    if (settings.wall_jump) wall_jump_.update(turn, *settings.wall_jump);

    if (!climb_.is_active() && !swim_.is_active() && !hang_.is_active()) return;
    refill();
    wall_jump_.refill();
    jumping_ = false;
    jump_kind_ = {};
    give_back_lift_speed(actor);
    if (swim_.is_active() && !swim_.is_at_surface()) return;
    coyote_ = settings.coyote_ticks + 1;
    lift_ = {};
}

void PlatformerController::try_jump(moves::Turn& turn, bool allowed) {
    const Actor actor = turn.actor;
    const bool down = turn.intent.way.y > 0;
    if (coyote_ > 0 || allowed) {
        if (coyote_ == 0) lift_ = {}; // that of the last ground is long past
        buffered_ = coyote_ = 0;
        if (down && climb_.is_active()) return climb_.stop(actor);
        if (turn.grounded && down && settings.drop_through && !climb_.is_on_top() &&
            drops_through(actor))
            return;
        return take_off(turn, settings.jump_height, moment::jump);
    }
    if (swim_.is_active()) return;
    const auto would_slow = [&](double height) {
        return actor.velocity().y < -launch_speed(height, std::abs(turn.gravity), turn.dt);
    };
    lift_ = {};
    if (settings.wall_jump && wall_jump_.can_jump()) {
        const double rise = actor.velocity().y;
        actor.end_launch();
        give_back_lift_speed(actor);
        take_off(turn, settings.wall_jump->height, moment::wall_jump);
        wall_jump_.jump(turn, *settings.wall_jump);
        // A kick never slows a rise, such as a spring's.
        actor.set_velocity({actor.velocity().x, std::min(actor.velocity().y, rise)});
    } else if (settings.air_jump && air_jumps_ < settings.air_jump->count && !dash_.is_active() &&
               !(turn.launched && would_slow(settings.air_jump->height)) &&
               !is_about_to_land(turn, settings.buffer_ticks)) {
        ++air_jumps_;
        take_off(turn, settings.air_jump->height, moment::air_jump);
    }
}

void PlatformerController::take_off(moves::Turn& turn, double height, Moments kind) {
    stop_moves(turn.actor);
    const Vec2 before = turn.actor.velocity();
    const double speed = launch_speed(height, std::abs(turn.gravity), turn.dt);
    const Vec2 after{before.x + lift_.x, std::min(lift_.y, 0.0) - speed};
    turn.actor.set_velocity(after);
    borrowed_ += lift_.x;
    buffered_ = 0;
    jumping_ = true;
    jump_kind_ = kind;
    takeoff_ = {before, after};
}

void PlatformerController::move(moves::Turn& turn) {
    const bool free =
        !dash_.is_active() && !climb_.is_active() && !swim_.is_active() && !hang_.is_active();
    if (free) {
        turn.actor.drive(
            {settings.wall_jump ? wall_jump_.steer(turn.intent.way.x) : turn.intent.way.x, 0});
    } else if (dash_.is_active()) {
        dash_.move_side_on(turn, *settings.dash);
    } else if (climb_.is_active()) {
        climb_.move(turn, *settings.climb);
    } else if (swim_.is_active()) {
        swim_.move(turn, *settings.swim);
    } else {
        hang_.move(turn, *settings.ledge_grab);
    }
    free&& settings.wall_slide ? wall_slide_.move(turn, *settings.wall_slide) : wall_slide_.stop();
    free&& settings.climb ? climb_.land(turn) : climb_.leave_top();
}

void PlatformerController::stop_moves(Actor actor) {
    dash_.stop(actor);
    climb_.stop(actor);
    climb_.leave_top();
    swim_.stop();
    hang_.stop();
    wall_slide_.stop();
    wall_jump_.stop();
}

// It has been thrown, and keeps the velocity that it was given.
void PlatformerController::let_go(Actor actor) {
    const Vec2 thrown = actor.velocity();
    stop_moves(actor);
    actor.set_velocity(thrown);
}

void PlatformerController::refill() {
    air_jumps_ = 0;
    dash_.refill();
}

// The whole slip at once, since x moves before y.
Vec2 PlatformerController::nudge(Actor actor, Context& ctx) {
    if (is_dying(actor)) return {};
    notice_launch(actor); // by an input handler or a movement hook
    if (dash_.is_active() && dash_.way().y == 0 && !actor.sides().below) {
        return slip_round_corner(actor, {.ahead = dash_.way().x < 0 ? Side::left : Side::right,
                                         .most = settings.corner_slip});
    }
    if (hang_.is_active()) return {};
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
    const bool standing = actor.sides().below || climb_.is_on_top();
    if (const auto takeoff = std::exchange(takeoff_, {})) {
        if (!standing && actor.moved().y < 0 && !actor.is_frozen() && !actor.parent()) {
            moments_ |= moment::jump | jump_kind_;
        } else if (actor.velocity() == takeoff->after) {
            // Otherwise one that was held still would leap when it is let go.
            actor.set_velocity(takeoff->before);
            borrowed_ -= lift_.x;
            jumping_ = false;
        }
    }
    if (actor.velocity().y < std::min(rise_, 0.0)) forget_jump(); // a force threw it
    rise_ = actor.velocity().y;
    if (rise_ >= 0) jump_kind_ = {};
    if (actor.is_frozen()) return;
    const bool airborne =
        !standing && !climb_.is_active() && !swim_.is_active() && !hang_.is_active();
    if (standing && actor.is(state::airborne)) moments_ |= moment::land;
    actor.set(state::airborne, airborne);
    actor.set(state::rising, airborne && actor.total_velocity().y < 0);
    shown_.show(actor, state_of_move(airborne));
}

std::string_view PlatformerController::state_of_move(bool airborne) const {
    if (dash_.is_active()) return "dashing";
    if (climb_.is_active()) return "climbing";
    if (swim_.is_active()) return "swimming";
    if (hang_.is_active()) return hang_.is_pulling_up() ? "pulling_up" : "hanging";
    if (!airborne) return {};
    if (wall_slide_.is_active()) return "wall_sliding";
    if (jump_kind_ == moment::wall_jump) return "wall_jumping";
    return jump_kind_ == moment::air_jump ? "air_jumping" : "";
}

void PlatformerController::stand(Actor actor, double dt) {
    coyote_ = settings.coyote_ticks + 1;
    refill();
    wall_jump_.refill();
    give_back_lift_speed(actor);
    lift_ = {};
    if (!settings.keep_lift_speed) return;
    if (const auto ground = actor.stage().world().find(actor.ground())) {
        lift_ = ground->moved() / dt;
        if (!ground->def().carries) lift_.x = 0;
    }
    lift_ += actor.stage().surface_under(actor.id()).conveyor;
}

// Walls and drag may have taken some of what was borrowed already.
void PlatformerController::give_back_lift_speed(Actor actor) {
    if (borrowed_ == 0) return;
    const Vec2 velocity = actor.velocity();
    const double left = std::clamp(velocity.x, std::min(borrowed_, 0.0), std::max(borrowed_, 0.0));
    actor.set_velocity({velocity.x - left, velocity.y});
    borrowed_ = 0;
}

// If the game has sent it upward since this last looked, as a spring does, that rise is no jump of
// its own: the button can neither cut it short nor replace it.
void PlatformerController::notice_launch(Actor actor) {
    const double now = actor.velocity().y;
    const double was = std::exchange(rise_, now);
    // A jump that the game slows a little, as by a drag of its own, is still the same jump.
    if (now >= 0 || (now >= was && now <= 0.9 * was)) return;
    forget_jump();
    let_go(actor);
}

void PlatformerController::forget_jump() {
    jumping_ = false;
    jump_kind_ = {};
    coyote_ = 0;
}

} // namespace troupe
