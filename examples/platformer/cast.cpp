#include "showtime.hpp"

namespace showtime {
namespace {

/// Turns back at a wall or a ledge.
Movement patrol(Actor beetle, Context& ctx) {
    const Vec2 way = beetle.facing();
    const bool ledge = beetle.sides().below && !beetle.would_stop(Side::below, 12, way * 12);
    const bool wall = beetle.sides().left || beetle.sides().right;
    if ((ledge || wall) && !beetle.is(state::dying)) beetle.steer(-way);
    return defaults::movement(beetle, ctx);
}

/// Lifts and crushers are lines in the map. Each goes there and back once in its `ticks`.
struct Track {
    Vec2 start;
    Vec2 way;
    int ticks = 0;
    int now = 0;
    TROUPE_FIELDS(start, way, ticks, now)

    double advance() { return 1.0 * (now = (now + 1) % ticks) / ticks; }
};

void lay_track(Actor actor) {
    const Properties& properties = actor.properties();
    const std::vector<Vec2>& line = actor.object()->points;
    actor.set_data(Track{actor.position(), line.at(1) - line.at(0),
                         rounded(properties.number("ticks")), rounded(properties.number("start"))});
}

Movement glide(Actor lift, Context& /*ctx*/) {
    auto& track = lift.data<Track>();
    lift.move_to(track.start + track.way * (0.5 - 0.5 * cosine(2 * pi * track.advance())));
    return Movement::go_on;
}

/// Waits, drops, rests and is hauled up again.
Movement pound(Actor crusher, Context& ctx) {
    auto& track = crusher.data<Track>();
    const double time = track.advance();
    const double drop = std::clamp((time - 0.3) * 10, 0.0, 1.0);
    const double depth = std::min(drop * drop, (1 - time) / 0.45);
    crusher.move_to(track.start + track.way * depth);
    crusher.set("angry", time > 0.15 && time < 0.55);

    Stage& stage = crusher.stage();
    const double away = crusher.position().x - stage[stage.named("hero")].position().x;
    if (track.now == track.ticks * 2 / 5 && std::abs(away) < 180) {
        ctx.play("thud.wav", {.pan = away / 200});
        stage.camera().shake(2, 8);
        stage.particles().emit(
            ctx, {crusher.box().center().x, crusher.box().bottom() + 6},
            {.count = 14, .color = cream, .size = 3, .area = {32, 0}, .spread = pi});
    }
    return Movement::go_on;
}

void blow_leaves(Stage& stage, Context& ctx) {
    const Rect view = to_rect(stage.camera().view(stage.world(), ctx.size()));
    stage.particles().emit(ctx, view.center() + Vec2{80, 0},
                           {.count = 1,
                            .color = rgb(0xb8e8f8),
                            .area = view.size(),
                            .angle = pi,
                            .spread = 0.2,
                            .speed = 220,
                            .gravity = {0, 20},
                            .ticks = 70});
}

} // namespace

void dismiss(Actor actor) {
    actor.set(state::dying);
    actor.set_tags({});
    actor.steer({});
    actor.hooks().update = [](Actor self, Context& ctx) {
        defaults::update(self, ctx);
        if (self.finished()) self.remove();
    };
}

void raise_curtain(Stage& stage, Context& ctx) {
    stage.world().add_force(Gravity{.terminal = 280});
    if (const double wind = stage.map().properties.number("wind"); wind != 0) {
        stage.world().add_force(Wind{.velocity = {wind, 0}, .gust = 12, .gust_time = 1.5});
        stage.every(2, blow_leaves);
    }
    stage.spawn_objects(ctx);
    stage.hooks(stage.character(ctx, "beetle")).movement = patrol;
    stage.hooks(stage.character(ctx, "lift")).movement = glide;
    stage.hooks(stage.character(ctx, "crusher")).movement = pound;
    for (const Actor actor : stage.tagged("machine")) lay_track(actor);
}

} // namespace showtime
