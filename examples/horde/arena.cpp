#include "horde.hpp"

namespace horde {
namespace {

constexpr int nova_ticks = 150;

struct Enemy {
    int health = 0;
    int pace = 0;
};

Actor spawn_centered(Stage& stage, Context& ctx, const std::string& name, Vec2 center) {
    const Actor actor = stage.spawn(ctx, name, center);
    actor.teleport(center * 2 - actor.box().center());
    return actor;
}

void flinch(Actor actor, int ticks) {
    actor.set("hurt");
    actor.after(ticks, [](Actor self, Context&) { self.set("hurt", false); });
}

double nova_radius(const Powers& powers) { return 36 + 8 * powers.nova; }

void bar(Canvas& canvas, Area area, int part, int whole, Color color) {
    canvas.fill_rect({area.x - 1, area.y - 1, area.width + 2, area.height + 2}, ink);
    area.width = area.width * std::clamp(part, 0, whole) / whole;
    canvas.fill_rect(area, color);
}

} // namespace

Arena::Arena(Context& ctx) : stage(ctx.assets().map("moor.tmx"), MapUse::scenery) {
    // Enemies heed nothing and are solid to nothing, so the world never compares two of them. This
    // force is all that keeps them apart.
    stage.world().add_force(Spread{.tags = stage.tag("enemy")});
    const Rect moor = to_rect(stage.map().bounds);
    hero = spawn_centered(stage, ctx, "hero", moor.center()).id();
    stage[hero].set_confines(moor);
    stage[hero].set_layer(stage[hero].layer() + 1);
    gloom = hero_at() - Vec2{280, 0};
    ctx.play_music("chase.ogg");
}

void Arena::tick(Context& ctx) {
    const auto now = static_cast<int>(stage.ticks());
    const int wanted = 12 + now / 40 + now / 100 * (now / 100);
    summon(ctx, std::clamp(wanted - enemies, 0, 1 + now / 1200));
    creep(ctx);
    fight(ctx);

    const Input input = ctx.input();
    if (powers.health <= 0 || now >= night_ticks) {
        scenes(ctx).push<Ending>(powers.health > 0, defeated);
    } else if (gems >= gems_needed()) {
        gems -= gems_needed();
        ++level;
        scenes(ctx).push<LevelUp>(powers);
    } else if (input.pressed("start") || input.pressed("back") || input.lost_pad()) {
        scenes(ctx).push<Pause>();
    }
}

void Arena::fight(Context& ctx) {
    chase();
    stage.tick(ctx);
    shoot(ctx);
    gather(ctx);
    suffer(ctx);
}

void Arena::summon(Context& ctx, int count, double near, double far) {
    const double late = 1.0 * static_cast<double>(stage.ticks()) / night_ticks;
    for (int i = 0; i < count; ++i, ++enemies) {
        const bool ghost = ctx.random().chance(late / 2);
        const Vec2 way = direction(ctx.random().real(0, 2 * pi));
        const Vec2 at = hero_at() + way * ctx.random().real(near, far);
        spawn_centered(stage, ctx, ghost ? "ghost" : "bat", at)
            .set_data(Enemy{rounded((ghost ? 6 : 2) * (1 + 2 * late * late)),
                            ctx.random().between(20, 32) + (ghost ? -4 : 8)});
    }
}

void Arena::chase() {
    const Vec2 prey = hero_at();
    for (const Actor enemy : stage.tagged("enemy"))
        enemy.set_thrust(normalized(prey - enemy.box().center()) * enemy.data<Enemy>().pace);
}

// It is slow when near, so it can be walked round, and quick when far, so it is never lost.
void Arena::creep(Context& ctx) {
    if (!gloom) return;
    const Vec2 way = hero_at() - *gloom;
    *gloom += (normalized(way) * 20 + way / 10) * ctx.dt();
}

void Arena::shoot(Context& ctx) {
    const World& world = stage.world();
    for (const Actor shot : stage.tagged("shot")) {
        for (const Actor enemy : shot.touching("enemy")) {
            if (enemy.is("hurt")) continue;
            strike(ctx, enemy, powers.damage);
            if (++shot.data<int>() >= powers.pierce) shot.remove();
        }
    }
    if (powers.nova > 0 && stage.ticks() % nova_ticks == 0) {
        for (const ActorId id :
             world.bodies_near({hero_at(), nova_radius(powers)}, stage.tag("enemy")))
            strike(ctx, stage[id], 2 + 2 * powers.nova);
        ctx.play("nova.wav");
    }
    if (stage.ticks() % powers.reload_ticks != 0) return;
    const ActorId target = world.nearest(hero_at(), stage.tag("enemy"));
    if (!target) return;
    const double aim = angle_of(world[target].box().center() - hero_at());
    for (int i = 0; i < powers.shots; ++i) {
        const Actor shot = spawn_centered(stage, ctx, "shot", hero_at());
        const int side = (i + 1) / 2 * (i % 2 == 0 ? 1 : -1);
        shot.set_velocity(direction(aim + 0.2 * side) * 220);
        shot.after(60, [](Actor self, Context&) { self.remove(); });
    }
    ctx.play("shot.wav", {.gain = 0.5, .pitch = ctx.cosmetic().real(0.9, 1.1)});
}

void Arena::strike(Context& ctx, Actor enemy, int damage) {
    const Vec2 at = enemy.box().center();
    const double pan = std::clamp((at.x - hero_at().x) / 300, -1.0, 1.0);
    stage.particles().label(at, std::to_string(damage), cream, 20);
    ctx.play("hit.wav", {.gain = 0.4, .pan = pan, .voices = 3});
    enemy.data<Enemy>().health -= damage;
    if (enemy.data<Enemy>().health > 0) {
        enemy.set_velocity(normalized(at - hero_at()) * 200);
        return flinch(enemy, 8);
    }
    enemy.remove();
    --enemies;
    ++defeated;
    stage.particles().emit(ctx, at, {.count = 6, .color = rgb(0xa064c8), .size = 3, .ticks = 20});
    spawn_centered(stage, ctx, ctx.random().chance(0.01) ? "heart" : "gem", at);
}

void Arena::gather(Context& ctx) {
    for (const ActorId id :
         stage.world().bodies_near({hero_at(), powers.magnet}, stage.tag("loot")))
        stage[id].set("drawn");
    for (const Actor loot : stage.tagged("loot")) {
        if (loot.is("drawn")) loot.set_thrust(normalized(hero_at() - loot.box().center()) * 170);
    }
    for (const Actor heart : stage[hero].touching("heart")) {
        heart.remove();
        powers.health = std::min(powers.health + 2, powers.full_health);
        ctx.play("heal.wav");
    }
    for (const Actor gem : stage[hero].touching("loot")) {
        gem.remove();
        ++gems;
        ctx.play("gem.wav", {.gain = 0.5, .pitch = 1 + std::min(1.0 * gems / gems_needed(), 1.0)});
    }
}

void Arena::suffer(Context& ctx) {
    const Actor victim = stage[hero];
    const bool in_gloom = gloom && length(*gloom - hero_at()) < gloom_radius;
    if (victim.is("hurt") || !(in_gloom || victim.touches("enemy"))) return;
    powers.health -= in_gloom ? powers.full_health / 4 : 1;
    flinch(victim, 40);
    stage.camera().shake(3, 10);
    ctx.play("hurt.wav", {.priority = true});
    ctx.hit_stop(4);
}

void Arena::draw(Canvas& canvas, double slice) const {
    stage.draw(canvas, slice);
    if (gloom) {
        const Point at = stage.to_canvas(*gloom, screen, slice);
        canvas.fill_circle(at, gloom_radius, rgb(0xa064c8).with_alpha(110));
        for (int ring = 1; ring <= 3; ++ring)
            canvas.fill_circle(at, gloom_radius + 3 - 5 * ring, black.with_alpha(70));
    }
    const Point middle =
        stage.to_canvas(to_vec(stage[hero].pixel(slice)), screen, slice) + Point{8, 9};
    if (const auto age = static_cast<int>(stage.ticks() % nova_ticks);
        powers.nova > 0 && age < 10) {
        canvas.fill_circle(middle, rounded(nova_radius(powers)),
                           gold.with_alpha(static_cast<std::uint8_t>(120 - 12 * age)), Blend::add);
    }
    bar(canvas, {middle.x - 8, middle.y + 10, 16, 2}, powers.health, powers.full_health, red);
    canvas.fill_rect({0, 0, screen.width, 23}, ink.with_alpha(210));
    bar(canvas, {4, 4, screen.width - 8, 3}, gems, gems_needed(), teal);
    const std::int64_t left = std::max<std::int64_t>(night_ticks - stage.ticks() + 59, 0) / 60;
    canvas.text({4, 10}, fmt::format("level {}", level), {.color = cream, .shadow = ink});
    canvas.text({screen.width / 2, 10}, fmt::format("{}:{:02}", left / 60, left % 60),
                {.color = gold, .align = Align::center, .shadow = ink});
    canvas.text({screen.width - 4, 10}, fmt::format("{} foes", enemies),
                {.color = cream, .align = Align::right, .shadow = ink});
}

Siege::Siege(Context& ctx, int enemies) : arena(ctx), wanted(enemies) {
    arena.powers = {.shots = 7, .pierce = 6, .damage = 6, .reload_ticks = 10, .nova = 2};
    arena.gloom.reset();
    arena.summon(ctx, enemies, 80, 700);
}

void Siege::tick(Context& ctx) {
    arena.summon(ctx, wanted - arena.enemies);
    arena.fight(ctx);
    arena.powers.health = arena.powers.full_health;
    if (ctx.input().pressed("back")) scenes(ctx).go<Title>();
}

} // namespace horde
