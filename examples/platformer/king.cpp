#include "showtime.hpp"

namespace showtime {
namespace {

void slam(Stage& stage, Context& ctx) {
    ctx.play("thud.wav");
    stage.camera().shake(3, 14);
}

bool has_landed(Actor actor, Context& /*ctx*/) { return actor.sides().below; }

void shatter(Actor stalactite, Context& ctx) {
    ctx.play("stomp.wav", {.gain = 0.5, .pitch = 1.6});
    stalactite.stage().particles().emit(ctx, feet_of(stalactite), {.count = 8, .color = cream});
    stalactite.remove();
}

/// One falls over the hero, and another for each heart that the king has lost.
void drop_stalactites(Actor king, Context& ctx) {
    Stage& stage = king.stage();
    const double x = stage[stage.named("hero")].box().center().x;
    constexpr std::array offsets{0.0, 56.0, -56.0};
    for (int i = 0; i <= King{}.hearts - king.data<King>().hearts; ++i) {
        const Vec2 at{std::clamp(x + offsets.at(i), 36.0, 272.0), 16};
        stage.spawn(ctx, "stalactite", at).start(Sequence().wait_until(has_landed).call(shatter));
    }
}

/// He stamps, runs into the wall at that marker, and sees stars.
Sequence charge(const char* marker, States way) {
    Sequence steps;
    steps.call([](Actor self, Context&, States to) { self.face(to); }, way);
    steps.set({}, "angry").play("roar.wav", {.gain = 0.5, .pitch = 1.5}).wait(45);
    steps.walk_to({}, marker).set({}, "angry", false).call(slam).call(drop_stalactites);
    steps.set({}, "dizzy").wait(130).set({}, "dizzy", false).wait(20);
    return steps;
}

void fight(Actor king, Context& ctx) {
    Stage& stage = king.stage();
    // Whoever loses begins again at this flag, after the cutscene.
    stage.spawn(ctx, "flag", stage[stage.named("hero")].box().corner() - Vec2{0, 19});
    king.start(Sequence().wait(30).forever(
        charge("left", state::face_left).then(charge("right", state::face_right))));
}

} // namespace

void wake_king(Actor king) {
    king.set_data(King{});
    Stage& stage = king.stage();
    const Actor gate = stage[stage.named("way_in")];
    king.start(Sequence()
                   .suspend("hero")
                   .walk_to("hero", "mark")
                   .move_to(gate, feet_of(gate) + Vec2{0, 48}, 12, Ease::in)
                   .call(slam)
                   .wait(40)
                   .set({}, "asleep", false)
                   .play("roar.wav", {.priority = true})
                   .call([](Actor self, Context&) { self.launch({0, -200}); })
                   .wait(50)
                   .show<Dialogue>("King Beetle",
                                   "Who dares to jingle in my bedroom?\nI'll flatten you, "
                                   "and this time I won't hit the wall!")
                   .play_music("march.ogg")
                   .call(fight));
}

void stomp_king(Actor king, Context& ctx) {
    if (!king.is("dizzy")) return;
    Stage& stage = king.stage();
    king.set("dizzy", false);
    king.look().flash = white;
    king.after(8, [](Actor self, Context&) { self.look().flash = transparent; });
    stage.tuning(stage.character(ctx, "king")).speed.x += 40;
    slam(stage, ctx);
    if (--king.data<King>().hearts > 0) return;

    stage.particles().emit(ctx, king.box().center(),
                           {.count = 60, .color = gold, .size = 3, .speed = 140});
    const Actor beetle = stage.spawn(ctx, "beetle", king.box().corner()); // all that is left of him
    beetle.set_tags({});
    king.remove();
    const ActorId gate = stage.named("way_out");
    stage.start(Sequence()
                    .play_music("waltz.ogg", 2)
                    .wait(50)
                    .play("flag.wav")
                    .move_to(gate, feet_of(stage[gate]) - Vec2{0, 48}, 50));
}

} // namespace showtime
