#include "stage/surfaces.hpp"

#include "stage/cell_parts.hpp"
#include "stage/state.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {
namespace detail {
namespace {

/// What a sliding crate loses at full friction, in px/s².
constexpr double crate_braking = 600;
/// An actor that starts and stops at once is taken to need this many seconds.
constexpr double instant_start = 0.05;

CellSurface floor_of(const Stage& stage, const BodyView& body, bool side_on) {
    if (body.is_prop() || body.gravity_scale() == 0 || body.parent()) return {};
    if (side_on ? !body.sides().below : stage.contains(body.id()) && stage[body.id()].z() > 0)
        return {};
    const Rect box = body.box();
    const Vec2 middle = box.center();
    constexpr double thin = 1.0 / 64;
    const Rect probe =
        side_on ? Rect{box.x, box.bottom(), box.width, thin} : Rect{middle.x, middle.y, thin, thin};
    CellSurface found;
    double nearest = box.width + 1;
    for_each_cell_part(stage.world(), probe, [&](const CellPart& part, Rect place) {
        const double away = std::max({place.x - middle.x, middle.x - place.right(), 0.0});
        if (part.surface == CellSurface{} || away >= nearest) return;
        found = part.surface;
        nearest = away;
    });
    if (side_on) found.conveyor.y = 0;
    return found;
}

// Steering has changed the thrust as on firm ground. Only some of that change is let through.
void slip(Actor actor, Vec2 was, double friction, double dt) {
    ActorRecord& record = record_of(actor);
    if (Steering::holds_thrust(record)) return;
    const Tuning& tuning = state_of(actor.stage()).character(record).tuning;
    const auto held_back = [&](double before, double now, double way, double Vec3::* axis) {
        const double top = tuning.speed.*axis;
        if (top <= 0) return now;
        const double own = std::abs((way != 0 ? tuning.acceleration : tuning.deceleration).*axis);
        const double most = friction * (own > 0 ? own : top / instant_start) * dt;
        const double from = std::clamp(before, -top, top);
        return std::clamp(now, from - most, from + most);
    };
    const Vec2 way = actor.steering();
    const Vec2 thrust{held_back(was.x, actor.thrust().x, way.x, &Vec3::x),
                      held_back(was.y, actor.thrust().y, way.y, &Vec3::y)};
    if (thrust == actor.thrust()) return;
    actor.Body::set_thrust(thrust);
    record.set(steering_thrust, true);
}

} // namespace

bool has_gravity(const Stage& stage) {
    if (const auto& own = state_of(stage).own_gravity) return *own != 0;
    if (const auto* gravity = stage.world().find_force<Gravity>()) return gravity->pull.y != 0;
    return stage.world().find_force<DefaultGravity>() != nullptr;
}

void Surfaces::survey(Stage& stage, double dt) {
    footings_.clear();
    const World& world = stage.world();
    if (!WorldAccess::has_surfaces(world)) return;
    const bool side_on = has_gravity(stage);
    const Bodies& bodies = WorldAccess::bodies(world);
    slides_.for_each([&](Slot slot, const Slide& old) {
        if (!world.contains(old.crate)) slides_.erase(slot);
    });
    for (Slot slot = 0; slot < bodies.count(); ++slot) {
        const Status& status = bodies.status[slot];
        const BodyId id{slot, status.generation};
        if (!status.is(live)) slot = last_vacant(bodies, slot);
        if (!status.is(live) || status.is(prop | frozen)) continue;
        if (is_actor(stage, id) && !takes_part(stage, id)) continue;
        const BodyView body = world[id];
        const CellSurface surface = floor_of(stage, body, side_on);
        Vec2 carried = surface.conveyor;
        if (status.is(pushable)) carried += slide(body, surface, side_on, dt);
        if (carried != Vec2{} || surface.friction < 1)
            footings_.push_back({id, carried, surface.friction, body.thrust()});
    }
}

Vec2 Surfaces::slide(const BodyView& crate, CellSurface surface, bool side_on, double dt) {
    const Slot slot = crate.id().slot;
    const Slide was = slides_.value_or_default(slot);
    if (!was.crate && surface.friction == 1) return {};
    const Sides sides = crate.sides();
    const Vec2 pushed = crate.moved() / dt - crate.velocity() - crate.thrust() -
                        (was.crate ? was.carried : surface.conveyor);
    const double loss = side_on && !sides.below ? 0 : crate_braking * surface.friction * dt;
    const auto next = [&](double speed, double push, bool at_low_side, bool at_high_side) {
        if (speed > 0 ? at_high_side : speed < 0 && at_low_side) return 0.0;
        if (at_low_side && !at_high_side && push > 0) return std::max(speed, push);
        if (at_high_side && !at_low_side && push < 0) return std::min(speed, push);
        return speed - std::clamp(speed, -loss, loss);
    };
    const Vec2 speed{next(was.speed.x, pushed.x, sides.left, sides.right),
                     side_on ? 0 : next(was.speed.y, pushed.y, sides.above, sides.below)};
    // It slides only while nobody is pushing it, or it would go at twice their speed.
    const Vec2 free{sides.left || sides.right ? 0 : speed.x,
                    sides.above || sides.below ? 0 : speed.y};
    if (speed == Vec2{}) {
        slides_.erase(slot);
    } else {
        slides_.set(slot, {crate.id(), speed, free + surface.conveyor});
    }
    return free;
}

void Surfaces::apply(Stage& stage, double dt) {
    for (const Footing& footing : footings_) {
        const auto body = stage.world().find(footing.body);
        if (!body) continue;
        if (footing.friction < 1 && stage.contains(footing.body))
            slip(stage[footing.body], footing.thrust, footing.friction, dt);
        if (footing.carried != Vec2{}) state_of(stage).nudges.add(*body, footing.carried);
    }
    footings_.clear();
}

} // namespace detail

CellSurface Stage::surface_under(BodyId body) const {
    if (!detail::WorldAccess::has_surfaces(world_)) return {};
    return detail::floor_of(*this, world_[body], detail::has_gravity(*this));
}

} // namespace troupe
