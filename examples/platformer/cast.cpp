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

void thud(Actor crusher, Context& ctx) {
    Stage& stage = crusher.stage();
    if (std::abs(crusher.position().x - stage[stage.named("hero")].position().x) > 180) return;
    crusher.play_sound(ctx, "thud.wav");
    stage.camera().shake(2, 8);
    stage.particles().emit(ctx, feet_of(crusher),
                           {.count = 14, .color = cream, .size = 3, .area = {32, 0}, .spread = pi});
}

/// A crusher is a line in the map. It waits, drops along that, rests and is hauled up again.
void start_pounding(Actor crusher) {
    const std::vector<Vec2>& line = crusher.object()->points;
    const Vec2 top = feet_of(crusher);
    const Properties& properties = crusher.properties();
    Sequence round;
    round.wait(rounded(properties.number("rest"))).set({}, "angry").wait(23);
    round.move_to({}, top + line.at(1) - line.at(0), 15, Ease::in).call(thud).wait(22);
    round.set({}, "angry", false).move_to({}, top, 68);
    crusher.start(Sequence().wait(rounded(properties.number("delay"))).forever(round));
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

void put_up(Actor sign, Context& ctx) {
    sign.set_data(hint(ctx, sign.properties().text("text")));
    sign.hooks().render = [](ActorView self, Canvas& canvas, Point at) {
        self.data<RichText>().draw(canvas, at);
    };
}

} // namespace

RichText hint(const Context& ctx, std::string_view words) {
    return {ctx, markup(words), {.color = cream, .align = Align::center, .shadow = ink}};
}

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
    stage.hooks(stage.character(ctx, "beetle")).movement = patrol;
    for (const Actor crusher : stage.tagged("crusher")) start_pounding(crusher);
    for (const Actor king : stage.tagged("king")) wake_king(king);
    for (const Actor sign : stage.tagged("sign")) put_up(sign, ctx);
}

} // namespace showtime
