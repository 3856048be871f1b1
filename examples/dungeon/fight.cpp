#include "keep.hpp"

namespace keep {
namespace {

void defeat(Actor monster, Context& ctx) {
    Stage& stage = monster.stage();
    const Vec2 center = monster.box().center();
    const Properties& properties = monster.properties();
    stage.particles().emit(ctx, center,
                           {.count = 24, .color = cream, .size = 4, .area = monster.box().size()});
    ctx.play("pop.wav");
    monster.remove();
    if (ctx.random().chance(properties.number("luck")))
        stage.spawn(ctx, properties.text("drops"), center - Vec2{6, 6});
}

/// The blade cuts only in the frames where its Aseprite slice "hit" is showing.
void cut(Actor sword, Context& ctx) {
    defaults::update(sword, ctx);
    if (sword.finished()) return sword.remove();
    const std::optional<Rect> blade = sword.frame_box("hit");
    if (!blade) return;
    Stage& stage = sword.stage();
    for (const ActorId id : stage.world().bodies_in(*blade, stage.tag("monster"))) {
        const Actor monster = stage[id];
        if (monster.is("hurt")) continue;
        knock_back(monster, sword.box().center(), 18);
        ctx.play("hit.wav");
        ctx.hit_stop(3);
        if (--monster.data<Monster>().health <= 0) defeat(monster, ctx);
    }
}

} // namespace

void swing_sword(Actor hero, Context& ctx) {
    if (!hero.children().empty()) return;
    const Actor sword = hero.stage().spawn(ctx, "sword", hero.position());
    sword.hooks().update = cut;
    hero.add_child(ctx, sword, {.offset = {-16, -14}, .mirrored = true});
    ctx.play("swing.wav", {.pitch = ctx.cosmetic().real(0.9, 1.1)});
}

void knock_back(Actor victim, Vec2 from, int ticks) {
    victim.set_velocity(normalized(victim.box().center() - from) * 220);
    victim.set("hurt");
    victim.tween({.from = 1, .to = 0, .ticks = ticks}, [](Actor self, double left) {
        self.look().flash = white.with_alpha(rounded(left * 7) % 2 == 1 ? 220 : 0);
        self.set("hurt", left > 0);
    });
}

void hunt(Stage& stage, const FlowField& field) {
    World& world = stage.world();
    for (const Actor monster : stage.tagged("monster")) {
        const Vec2 at = monster.box().center();
        const Vec2 prey = world[world.nearest(at, stage.tag("hero"))].box().center();
        // It sleeps until it has seen a hero, and then follows round any corner.
        const bool in_sight = world.line_of_sight(at, prey, stage.tag("wall"));
        if (in_sight && length(prey - at) < 130) monster.set("awake");
        const bool close = field.distance(world.cell_of(at)).value_or(99) < 1.5;
        const Vec2 way = close ? normalized(prey - at) : field.direction(at);
        const bool moves = monster.is("awake") && !monster.is("hurt");
        monster.set_thrust(moves ? way * monster.data<Monster>().pace : Vec2{});
        if (way.x != 0) monster.face(way.x < 0 ? state::face_left : state::face_right);
    }
}

} // namespace keep
