#include "keep.hpp"

namespace keep {
namespace {

void defeat(Actor monster, Context& ctx) {
    Stage& stage = monster.stage();
    const Vec2 center = monster.box().center();
    const Properties& properties = monster.properties();
    stage.particles().emit(ctx, center,
                           {.count = 24, .color = cream, .size = 4, .area = monster.box().size()});
    monster.play_sound(ctx, "pop.wav");
    monster.remove();
    const bool lucky = ctx.random().chance(properties.number("luck"));
    stage.spawn(ctx, lucky ? properties.text("drops") : "coin", center - Vec2{6, 6});
}

/// The blade's Aseprite slice "hit", in the frames that show it, cuts a monster's slice "hurt".
void cut(Actor sword, Context& ctx) {
    defaults::update(sword, ctx);
    if (sword.finished()) return sword.remove();
    for (const Actor monster : sword.hitting()) {
        if (monster.is("hurt")) continue;
        knock_back(monster, sword.box().center(), 18);
        monster.play_sound(ctx, "hit.wav");
        ctx.hit_stop(3);
        int& wounds = monster.data<Monster>().wounds;
        wounds += 1 + worn(ctx).damage;
        if (wounds >= monster.properties().number("health")) defeat(monster, ctx);
    }
}

} // namespace

void swing_sword(Actor hero, Context& ctx) {
    if (!hero.children().empty()) return;
    const Actor sword = hero.stage().spawn(ctx, "sword", hero.position());
    sword.hooks().update = cut;
    hero.add_child(ctx, sword, {.offset = {-16, -14}, .mirrored = true});
    hero.play_sound(ctx, "swing.wav", {.pitch = ctx.cosmetic().real(0.9, 1.1)});
}

void knock_back(Actor victim, Vec2 from, int ticks) {
    victim.launch(normalized(victim.box().center() - from) * 280, 12);
    victim.set("hurt");
    victim.tween({.from = 1, .to = 0, .ticks = ticks}, [](Actor self, double left) {
        self.look().flash = white.with_alpha(rounded(left * 7) % 2 == 1 ? 220 : 0);
        self.set("hurt", left > 0);
    });
}

void hunt(Stage& stage, const FlowField& field, Vec2 doorway) {
    World& world = stage.world();
    for (const Actor monster : stage.tagged("monster")) {
        const Vec2 at = monster.box().center();
        const Vec2 prey = world[world.nearest(at, stage.tag("hero"))].box().center();
        // It sleeps until it has seen a hero step in, and then follows round any corner.
        const bool is_near = length(prey - at) < 130 && length(prey - doorway) > 16;
        if (is_near && world.line_of_sight(at, prey, stage.tag("wall"))) monster.set("awake");
        if (!monster.is("awake")) continue;
        const bool close = field.distance(world.cell_of(at)).value_or(99) < 1.5;
        monster.steer(close ? normalized(prey - at) : field.direction(at));
    }
}

} // namespace keep
