#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::moves {
namespace {

/// How fast water brings it to its swimming speed, in px/s².
constexpr double water_braking = 900;

} // namespace

void Swimming::update(Turn& turn) {
    const World& world = turn.actor.stage().world();
    const Rect box = turn.actor.box();
    const Vec2 middle = box.center();
    const auto water = tagged_in(world, {middle.x, middle.y, 0.25, 0.25}, "water");
    if (water.has_value() != wet_)
        turn.moments |= water ? moment::enter_water : moment::leave_water;
    wet_ = water.has_value();
    // A jump carries it clear.
    active_ = wet_ && !turn.jumping;
    surface_.reset();
    if (!active_) return;
    const double above = box.y - 2;
    const double top =
        tagged_in(world, {middle.x, above, 0.25, middle.y - above + 0.25}, "water")->y;
    if (top > above) surface_ = top;
}

void Swimming::move(const Turn& turn, const Swim& settings) const {
    const Actor actor = turn.actor;
    Vec2 way = turn.intent.stick.value_or(turn.intent.way);
    if (turn.intent.jump.held && way.y == 0) way.y = -1;
    // Along the surface, holding up as well costs no speed.
    if (surface_ && way.y < 0)
        way = {way.x, std::max(way.y, -1.0)};
    else
        way = way / std::max(length(way), 1.0);

    const double top = actor.stage().tuning(actor.character_id()).speed.x;
    actor.drive({top > 0 ? way.x * std::min(settings.speed / top, 1.0) : 0, 0});
    const double goal = way.y != 0 ? way.y * settings.speed : -settings.buoyancy;
    const double most = water_braking * turn.dt;
    double fall = std::clamp(goal, actor.velocity().y - most, actor.velocity().y + most);
    // It floats with its middle just under, and so does not bob in and out.
    if (surface_ && !turn.launched)
        fall = std::max(fall, std::min((*surface_ + 1 - actor.box().center().y) / turn.dt, 0.0));
    turn.fall_at(fall);
}

} // namespace troupe::moves
