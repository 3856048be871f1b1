#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::moves {
namespace {

/// How far its hands reach up, and over the ledge, in pixels.
constexpr double hand_reach = 3;

/// The first floor beside it between two heights, if there is air above that.
std::optional<Hit> ledge_between(Actor actor, int side, double top, double bottom) {
    const Rect box = actor.box();
    const Rect hand{side > 0 ? box.right() : box.x - hand_reach, top - 1, hand_reach, 1};
    auto hit = actor.stage().world().cast_box(hand, {0, bottom - top}, actor.solid(), actor.id());
    if (!hit || hit->normal.y >= 0) return {};
    hit->at.y += hand.height;
    return hit;
}

} // namespace

void Hanging::update(Turn& turn) {
    if (!is_active()) return grab(turn);
    const Actor actor = turn.actor;
    const Point way = turn.held();
    // It is looked for again, since it may move or go.
    const auto ledge = ledge_between(actor, side_, edge_ - 2 * hand_reach, edge_ + 2 * hand_reach);
    if (!ledge) return stop();
    edge_ = ledge->at.y;
    const Sides sides = actor.sides();
    if (pulling_up_) {
        const bool is_up =
            sides.below && (sides.left || sides.right ||
                            actor.would_stop(Side::below, 1, {-side_ * hand_reach, 0}));
        if (is_up || sides.above) stop();
    } else if (way.y > 0 || way.x == -side_ || sides.below) {
        stop();
    } else if (way.y < 0 && actor.fits({side_ * hand_reach, edge_ - actor.box().bottom()})) {
        pulling_up_ = true;
        turn.moments |= moment::pull_up;
    }
}

void Hanging::grab(Turn& turn) {
    const Actor actor = turn.actor;
    const Point way = turn.held();
    if (turn.grounded || way.x == 0 || way.y > 0 || actor.velocity().y < 0) return;
    const Side ahead = way.x < 0 ? Side::left : Side::right;
    const double hands = actor.box().y;
    const double fall = (actor.velocity().y + std::abs(turn.gravity) * turn.dt) * turn.dt;
    if (!actor.would_stop(ahead, 1)) return;
    const auto ledge = ledge_between(actor, way.x, hands - hand_reach, hands + fall);
    // A step that it could stand beside is no ledge, and a crate would only be pushed away.
    if (!ledge || actor.would_stop(Side::below, std::max(ledge->at.y - hands, 0.0) + 1)) return;
    if (ledge->body && actor.stage().world()[ledge->body].def().pushable) return;
    side_ = way.x;
    edge_ = ledge->at.y;
    actor.end_launch();
    turn.moments |= moment::ledge_grab;
}

// It leans on the wall all the while, which keeps it with one that moves and takes it over the top.
void Hanging::move(const Turn& turn, const LedgeGrab& settings) const {
    const Rect box = turn.actor.box();
    turn.actor.drive({1.0 * side_, 0});
    turn.actor.set_velocity({});
    if (!pulling_up_) return turn.fall_at((edge_ - box.y) / turn.dt);
    const double to_top = box.bottom() - edge_;
    const bool over = to_top <= 0 && turn.actor.would_stop(Side::below, 1 - to_top);
    if (!over) turn.fall_at(std::max(-settings.speed, -to_top / turn.dt));
}

} // namespace troupe::moves
