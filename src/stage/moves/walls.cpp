#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::moves {
namespace {

/// It can kick off a wall that is this many pixels away.
constexpr double wall_reach = 2;

/// The x of a wall on that side. A slope is none, and nor is the edge of its confines.
std::optional<double> wall_beside(Actor actor, int side, double reach) {
    if (!actor.would_stop(side < 0 ? Side::left : Side::right, reach)) return {};
    const Rect box = actor.box();
    const auto hit =
        actor.stage().world().cast_box(box, {side * reach, 0}, actor.solid(), actor.id());
    if (!hit || hit->normal.x * side > -0.9) return {};
    return hit->at.x + (side > 0 ? box.width : 0);
}

} // namespace

void WallSliding::move(Turn& turn, const WallSlide& settings) {
    const int side = turn.held().x;
    const double fall = turn.actor.velocity().y;
    // Holding still against gravity can leave a rounding error upward.
    const bool slides = !turn.grounded && side != 0 && fall >= (active_ ? -1e-6 : 0) &&
                        wall_beside(turn.actor, side, 0.5);
    if (slides && !active_) turn.moments |= moment::wall_slide;
    active_ = slides;
    if (slides) turn.fall_at(std::min(fall + turn.gravity * turn.dt, settings.speed));
}

void WallJumping::update(const Turn& turn, const WallJump& settings) {
    coyote_ = std::max(coyote_ - 1, 0);
    locked_ = std::max(locked_ - 1, 0);
    if (turn.grounded) return;
    const double y = turn.actor.position().y;
    // In a tight shaft, the wall that it pushes against comes first.
    const int first = steer(turn.intent.way.x) < 0 ? -1 : 1;
    for (const int side : {first, -first}) {
        const auto x = wall_beside(turn.actor, side, wall_reach);
        if (!x) continue;
        if (side == last_.side && std::abs(*x - last_.at.x) < turn.actor.box().width) {
            // Once it is back down where it kicked off, it gains nothing by doing so again.
            if (locked_ > 0 || (!settings.same_wall && y < last_.at.y)) continue;
        }
        near_ = {side, {*x, y}};
        coyote_ = settings.coyote_ticks + 1;
        return;
    }
}

void WallJumping::jump(const Turn& turn, const WallJump& settings) {
    const Actor actor = turn.actor;
    last_ = {near_.side, {near_.at.x, std::max(near_.at.y, actor.position().y)}};
    coyote_ = 0;
    locked_ = settings.lock_ticks;
    const double top = actor.stage().tuning(actor.character_id()).speed.x;
    actor.Body::set_thrust({-last_.side * top, actor.thrust().y});
}

} // namespace troupe::moves
