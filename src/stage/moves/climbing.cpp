#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <utility>

namespace troupe::moves {
namespace {

/// Feet this near the top of a ladder are on it.
constexpr double rung_slack = 1.0 / 16;

/// What the middle half of its box has in front of it, between two heights.
std::optional<Rect> ladder_between(Actor actor, double top, double bottom) {
    const Rect box = actor.box();
    return tagged_in(actor.stage().world(),
                     {box.x + box.width / 4, top, box.width / 2, bottom - top}, "ladder");
}

std::optional<Rect> ladder_ahead(Actor actor) {
    return ladder_between(actor, actor.box().y, actor.box().bottom() - rung_slack);
}

std::optional<Rect> ladder_underfoot(Actor actor) {
    return ladder_between(actor, actor.box().bottom(), actor.box().bottom() + 1);
}

} // namespace

void Climbing::update(Turn& turn) {
    const Actor actor = turn.actor;
    const int way = turn.held().y;
    if (!active_ && way == 0) return;
    const bool leads_down = way > 0 && ladder_underfoot(actor);
    if (active_) {
        const bool on_floor = actor.sides().below && way >= 0;
        if (!leads_down && (on_floor || !ladder_ahead(actor))) stop(actor);
        return;
    }
    // A key that is still held from before catches no ladder that it is leaving, or falling past.
    const bool pressed = turn.intent.pressed_way.y != 0;
    if (way < 0 ? !pressed && (turn.jumping || turn.launched) : !pressed && !turn.grounded) return;
    if (way < 0 ? !ladder_ahead(actor) : !leads_down) return;
    active_ = true;
    on_top_ = false;
    faced_left_ = actor.is(state::face_left);
    actor.end_launch();
    turn.moments |= moment::climb;
}

void Climbing::move(const Turn& turn, const Climb& settings) {
    const Actor actor = turn.actor;
    const Point way = turn.held();
    const Rect box = actor.box();
    const double top = actor.stage().tuning(actor.character_id()).speed.x;
    actor.set_velocity({});
    if (way.y == 0) {
        actor.drive({top > 0 ? way.x * std::min(settings.speed / top, 1.0) : 0, 0});
        return turn.fall_at(0);
    }
    const std::optional<Rect> ahead = ladder_ahead(actor);
    const Rect ladder = ahead ? *ahead : ladder_underfoot(actor).value_or(box);
    // It is drawn to the middle, so that it fits through the hole at the top.
    const double off = ladder.width > 3 * box.width ? 0 : ladder.center().x - box.center().x;
    actor.set_velocity({std::clamp(off / turn.dt, -settings.speed, settings.speed), 0});
    actor.drive({0, way.y * 1e-9}); // for the movement bits alone
    actor.Body::set_thrust({});
    if (way.y > 0 && ladder_underfoot(actor)) actor.drop();
    const double to_top = (box.bottom() - ladder.y) / turn.dt;
    turn.fall_at(way.y > 0 ? settings.speed : -std::min(settings.speed, to_top));
}

void Climbing::land(const Turn& turn) {
    const Actor actor = turn.actor;
    const double fall = (actor.velocity().y + turn.gravity * turn.dt) * turn.dt;
    const Rect box = actor.box();
    on_top_ = false;
    if (fall <= 0 || ladder_ahead(actor)) return;
    const auto ladder = ladder_between(actor, box.bottom() - rung_slack, box.bottom() + fall);
    if (!ladder) return;
    on_top_ = true;
    turn.fall_at((ladder->y - box.bottom()) / turn.dt);
}

void Climbing::stop(Actor actor) {
    if (!std::exchange(active_, false)) return;
    actor.set_velocity({});
    // Climbing turned it to face up or down, which means nothing anywhere else.
    if (actor.state().any(state::face_up | state::face_down))
        actor.face(faced_left_ ? state::face_left : state::face_right);
}

} // namespace troupe::moves
