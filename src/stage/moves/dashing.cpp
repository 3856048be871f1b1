#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::moves {
namespace {

/// A press counts for this many ticks before a dash is ready.
constexpr int dash_buffer_ticks = 6;
/// The share of its speed upward that it keeps, so that it rounds off and does not fly on.
constexpr double kept_rise = 0.5;

} // namespace

bool Dashing::update(Turn& turn, const Dash& settings, Vec2 way) {
    if (ticks_left_ == 1) {
        stop(turn.actor);
        const Vec2 velocity = turn.actor.velocity();
        if (turn.gravity != 0 && velocity.y < 0)
            turn.actor.set_velocity({velocity.x, velocity.y * kept_rise});
    }
    ticks_left_ = std::max(ticks_left_ - 1, 0);
    buffered_ = turn.intent.dash.pressed ? dash_buffer_ticks + 1 : std::max(buffered_ - 1, 0);
    if (is_active()) return false;
    const bool ready = cooldown_ == 0 && used_ < settings.count;
    cooldown_ = std::max(cooldown_ - 1, 0);
    if (buffered_ == 0 || !ready) return false;

    way_ = normalized(way != Vec2{} ? way : turn.actor.facing());
    if (way_ == Vec2{}) way_ = {1, 0};
    ticks_left_ = settings.ticks;
    cooldown_ = settings.cooldown_ticks;
    buffered_ = 0;
    ++used_;
    turn.actor.end_launch();
    turn.moments |= moment::dash;
    return true;
}

// As thrust, so that steering takes over from it at running speed.
void Dashing::move(const Turn& turn, const Dash& settings) const {
    turn.actor.set_thrust(way_ * settings.speed);
    turn.actor.drive(way_);
}

void Dashing::move_side_on(const Turn& turn, const Dash& settings) const {
    const Actor actor = turn.actor;
    const Vec2 speed = way_ * settings.speed;
    actor.set_thrust({speed.x, actor.thrust().y});
    actor.drive({way_.x, 0});
    // Over ground it keeps its weight, and so follows a slope down.
    const double step = speed.x * turn.dt;
    if (speed.y == 0 && actor.sides().below &&
        actor.would_stop(Side::below, std::abs(step) + 1, {step, 0}))
        return;
    turn.fall_at(speed.y);
}

void Dashing::stop(Actor actor) {
    if (!is_active()) return;
    ticks_left_ = 0;
    const Vec3 top = actor.stage().tuning(actor.character_id()).speed;
    const Vec2 thrust = actor.thrust();
    actor.Body::set_thrust(
        {std::clamp(thrust.x, -top.x, top.x), std::clamp(thrust.y, -top.y, top.y)});
}

} // namespace troupe::moves
