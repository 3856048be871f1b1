#include "stage/controls.hpp"

#include "stage/movement.hpp"

#include <algorithm>
#include <utility>

namespace troupe {
namespace detail {
namespace {

// The left stick in place of the eight ways, while it is what the player is steering with.
Vec2 way_with_stick(const Input& input, int player) {
    const Vec2 keys = to_vec(input.direction(player));
    const Vec2 stick = input.stick(player);
    const auto explains = [](double key, double tilt) { return key == 0 || key * tilt > 0.15; };
    if (stick == Vec2{} || !explains(keys.x, stick.x) || !explains(keys.y, stick.y)) return keys;
    for (const auto& [action, side] : {std::pair("left", Pad::stick_left),
                                       {"right", Pad::stick_right},
                                       {"up", Pad::stick_up},
                                       {"down", Pad::stick_down}}) {
        if (std::ranges::count(input.map().sources(action, true, player), Source(side)) == 0)
            return keys;
    }
    // Each axis has a dead zone of its own, so a full diagonal reads only about 0.89.
    return stick / 0.85;
}

void run_top_down(Actor actor, Controller& state, const TopDown& settings, const Input& input) {
    const auto pressed = [&](const char* action) { return input.pressed(action, state.player); };
    if (pressed("up") || pressed("down")) state.vertical_last = true;
    if (pressed("left") || pressed("right")) state.vertical_last = false;
    if (settings.diagonals) return steer_by_control(actor, way_with_stick(input, state.player));
    Point way = input.direction(state.player);
    if (way.x != 0 && way.y != 0) (state.vertical_last ? way.x : way.y) = 0;
    steer_by_control(actor, to_vec(way));
}

Side side_toward(Vec2 way) {
    if (way.x != 0) return way.x < 0 ? Side::left : Side::right;
    return way.y < 0 ? Side::above : Side::below;
}

// The shortest sideways move, to a whole pixel, after which the way is free. Zero if it is free
// already, or no such move is near. `lean` forbids a move against it.
Vec2 slip_for(const BodyView& body, Vec2 way, double distance, int most, Vec2 from, double lean) {
    const Side ahead = side_toward(way);
    if (!body.would_stop(ahead, distance, from)) return {};
    const Vec2 across{std::abs(way.y), std::abs(way.x)};
    const double edge = dot(body.box().corner() + from, across);
    for (int pixels = 0; pixels <= most; ++pixels) {
        for (const double shift :
             {std::ceil(edge) - pixels - edge, std::floor(edge) + pixels - edge}) {
            const Vec2 slip = across * shift;
            if (shift == 0 || shift * lean < 0 || body.would_stop(ahead, distance, from + slip))
                continue;
            if (!body.would_stop(side_toward(slip), std::abs(shift), from)) return slip;
        }
    }
    return {};
}

// A doorway is slid into at walking pace.
Vec2 top_down_slip(Actor actor, const TopDown& settings, const Tuning& tuning, double dt) {
    const Vec2 asked = normalized(way_of(state_of(actor.stage()), actor.id().slot));
    const auto along = [](double part) {
        return std::abs(part) > 0.92 ? std::copysign(1, part) : 0;
    };
    const Vec2 way{along(asked.x), along(asked.y)};
    if (way == Vec2{}) return {};
    const Vec2 slip = slip_for(actor, way, 1, settings.corner_slip, {}, 0);
    const double pace = std::max(tuning.speed.x, tuning.speed.y) * dt;
    return {std::clamp(slip.x, -pace, pace), std::clamp(slip.y, -pace, pace)};
}

// A ceiling's corner is slipped round at once, since x moves before y.
Vec2 platformer_slip(Actor actor, const Platformer& settings, double dt) {
    const Vec2 move = actor.total_velocity() * dt;
    if (move.y >= 0 || length(move) > 1000) return {};
    const bool walled = move.x != 0 && actor.would_stop(side_toward({move.x, 0}), std::abs(move.x));
    return slip_for(actor, {0, -1}, -move.y, settings.corner_slip, {walled ? 0 : move.x, 0},
                    move.x);
}

void run_handler(Stage& stage, Context& ctx, const Handler& handler) {
    const Input input = ctx.input();
    const auto call = [&](void (*callback)(Actor, Context&)) {
        if (callback == nullptr || !obeys(stage, handler.actor)) return;
        call_hook(stage, handler.actor, "input handler",
                  [&] { callback(stage[handler.actor], ctx); });
    };
    // Both can happen between two ticks, and whether it is down now says in which order.
    const bool released = input.released(handler.action, handler.player);
    const bool down_now = input.of(handler.player).held.any(input.map().action(handler.action));
    if (released && down_now) call(handler.released);
    if (input.pressed(handler.action, handler.player)) call(handler.pressed);
    if (released && !down_now) call(handler.released);
}

} // namespace

void apply_controls(Stage& stage, Context& ctx) {
    StageState& s = state_of(stage);
    std::erase_if(s.controllers,
                  [&](const Controller& each) { return !stage.contains(each.actor); });
    std::erase_if(s.handlers, [&](const Handler& each) { return !stage.contains(each.actor); });
    supply_gravity(stage);
    for (Controller& each : s.controllers) {
        const Actor actor = stage[each.actor];
        each.takeoff.reset();
        if (!obeys(stage, each.actor)) {
            if (!record_of(actor).has(resting)) steer_by_control(actor, {});
        } else if (const auto* settings = std::get_if<Platformer>(&each.control)) {
            run_platformer(actor, each, *settings, ctx);
        } else {
            run_top_down(actor, each, std::get<TopDown>(each.control), ctx.input());
        }
    }
    // By index and by copy, because a handler may add another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t i = 0, count = s.handlers.size(); i < count; ++i) {
        run_handler(stage, ctx, Handler(s.handlers[i]));
    }
}

void begin_slips(Stage& stage, const Context& ctx) {
    StageState& s = state_of(stage);
    for (Controller& each : s.controllers) {
        each.slip = {};
        if (!obeys(stage, each.actor)) continue;
        const Actor actor = stage[each.actor];
        const auto* platformer = std::get_if<Platformer>(&each.control);
        if (platformer != nullptr) notice_launch(actor, each);
        const Vec2 slip = platformer != nullptr
                              ? platformer_slip(actor, *platformer, ctx.dt())
                              : top_down_slip(actor, std::get<TopDown>(each.control),
                                              s.role(record_of(actor)).tuning, ctx.dt());
        each.slip = slip / ctx.dt();
        actor.Body::set_thrust(actor.thrust() + each.slip);
    }
}

void end_slips(Stage& stage) {
    for (Controller& each : state_of(stage).controllers) {
        const Vec2 slip = std::exchange(each.slip, {});
        const auto body = stage.world().find(each.actor);
        if (!body) continue;
        const auto without = [](double thrust, double part) {
            return thrust == 0 ? 0 : thrust - part;
        };
        body->set_thrust({without(body->thrust().x, slip.x), without(body->thrust().y, slip.y)});
    }
}

void finish_controls(Stage& stage) {
    end_slips(stage);
    for (Controller& each : state_of(stage).controllers) {
        each.jumped = false;
        const auto actor = stage.find(each.actor);
        if (!actor || record_of(*actor).has(resting)) continue;
        use_held_thrust(state_of(stage), each.actor.slot);
        if (std::holds_alternative<Platformer>(each.control)) finish_platformer(*actor, each);
    }
}

} // namespace detail

void Stage::control(ActorId actor, const Control& control, int player) {
    const Actor subject = (*this)[actor];
    if (const auto faults = faults_of({.control = control, .player = player}); !faults.empty()) {
        throw Error("control: " + faults.front());
    }
    const auto had =
        std::erase_if(state_->controllers, [&](const auto& each) { return each.actor == actor; });
    if (had > 0) subject.set(state::moving | state::airborne | state::rising, false);
    if (std::holds_alternative<std::monostate>(control)) return;
    detail::Controller& added = state_->controllers.emplace_back();
    added.actor = actor;
    added.control = control;
    added.player = player;
}

bool Stage::jumped(ActorId actor) const {
    return std::ranges::any_of(state_->controllers, [&](const detail::Controller& each) {
        return each.actor == actor && each.jumped;
    });
}

void Stage::on(ActorId actor, std::string action, void (*pressed)(Actor, Context&),
               void (*released)(Actor, Context&), int player) {
    state_->handlers.push_back({(*this)[actor].id(), std::move(action), player, pressed, released});
}

} // namespace troupe
