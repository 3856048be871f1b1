#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

void TopDownController::check() const {
    if (const auto faults = faults_of({.control = settings}); !faults.empty())
        throw Error("control: " + faults.front());
}

void TopDownController::before_step(Actor actor, const Intent& intent, Context& ctx) {
    const Vec2 way = way_of(intent);
    if (!settings.dash && !dash_.is_active()) {
        moments_ = {};
        return actor.drive(way);
    }
    moves::Turn turn{actor, intent, ctx.dt()};
    if (!settings.dash || actor.ticks_since_launch() ||
        actor.state().any(state::dying | state::dead))
        dash_.stop(actor);
    dash_.refill();
    if (settings.dash) dash_.update(turn, *settings.dash, way);
    moments_ = turn.moments;
    shown_.show(actor, dash_.is_active() ? "dashing" : "");
    if (dash_.is_active()) return dash_.move(turn, *settings.dash);
    actor.drive(way);
}

Vec2 TopDownController::way_of(const Intent& intent) {
    if (intent.pressed_way.y != 0) vertical_last_ = true;
    if (intent.pressed_way.x != 0) vertical_last_ = false;
    if (settings.diagonals) return intent.stick.value_or(intent.way);

    Vec2 way = intent.way;
    const double lead = std::abs(way.y) - std::abs(way.x);
    const bool vertical = lead == 0 ? vertical_last_ : lead > 0;
    (vertical ? way.x : way.y) = 0;
    return way;
}

// At walking pace, and only while it heads almost straight for the doorway.
Vec2 TopDownController::nudge(Actor actor, Context& ctx) const {
    const Vec2 way = normalized(actor.steering());
    const bool sideways = std::abs(way.x) > 0.92;
    if (!sideways && std::abs(way.y) <= 0.92) return {};
    const Side ahead =
        sideways ? (way.x < 0 ? Side::left : Side::right) : (way.y < 0 ? Side::above : Side::below);
    const Vec2 slip = slip_round_corner(actor, {.ahead = ahead, .most = settings.corner_slip});
    const Vec3 speed = actor.stage().tuning(actor.character_id()).speed;
    const double pace = std::max(speed.x, speed.y) * ctx.dt();
    return {std::clamp(slip.x, -pace, pace), std::clamp(slip.y, -pace, pace)};
}

} // namespace troupe
