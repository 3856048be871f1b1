#include "showtime.hpp"

namespace showtime {
namespace {

Vec2 feet_of(const Actor& actor) { return {actor.box().center().x, actor.box().bottom()}; }

Burst dust(int count) {
    return {.count = count, .color = cream, .size = 3, .spread = pi, .speed = 40, .ticks = 16};
}

} // namespace

Level::Level(Context& ctx, Tour so_far)
    : tour(so_far), stage(ctx.assets().map(fmt::format("{}.tmx", level_names.at(tour.level)))),
      coins_at_start(tour.coins), coins_at_checkpoint(tour.coins) {
    raise_curtain(stage, ctx);
    stage.camera().dead_zone = {12, 28};
    stage.camera().lead = {24, -8};
    hero_id = stage.named("hero");
    stage[hero_id].set_confines(to_rect(stage.map().bounds));
    checkpoint = stage;
    ctx.play_music(stage.map().properties.text("music"));
}

void Level::tick(Context& ctx) {
    const bool was_airborne = stage[hero_id].is(state::airborne);
    stage.tick(ctx);
    const Actor hero = stage[hero_id];
    if (hero.is(state::dead)) return try_again(ctx);
    if (hero.is("done")) return move_on(ctx);
    if (hero.is(state::dying) || hero.is("cheering")) return;

    if (stage.jumped(hero_id)) ctx.play("jump.wav");
    if (was_airborne && !hero.is(state::airborne))
        stage.particles().emit(ctx, feet_of(hero), dust(5));
    play(ctx, hero);
    const Input input = ctx.input();
    if (input.pressed("start") || input.pressed("back") || input.lost_pad())
        scenes(ctx).push<Pause>(Tour{tour.level, tour.lives, coins_at_start});
}

void Level::play(Context& ctx, Actor hero) {
    for (const Actor coin : hero.touching("coin")) {
        dismiss(coin);
        ++tour.coins;
        ctx.play("coin.wav", {.pitch = ctx.cosmetic().real(0.97, 1.03)});
    }
    if (meet_enemies(ctx, hero) || hero.touches("hazard") || hero.crushed()) return fall(ctx, hero);

    for (const Actor flag : hero.touching("flag")) {
        flag.set("raised");
        flag.set_tags({});
        ctx.play("flag.wav");
        stage.particles().emit(ctx, feet_of(flag) - Vec2{0, 24},
                               {.count = 20, .color = gold, .size = 3});
        checkpoint = stage;
        checkpoint[hero_id].teleport(hero.position() + feet_of(flag) - feet_of(hero));
        checkpoint[hero_id].set_velocity({});
        for (const ActorId near :
             checkpoint.world().bodies_near({feet_of(flag), 48}, stage.tag("enemy")))
            checkpoint[near].remove();
        coins_at_checkpoint = tour.coins;
    }
    if (hero.touches("goal")) {
        stage.control(hero_id, {});
        hero.set("cheering");
        hero.after(100, [](Actor self, Context&) { self.set("done"); });
        ctx.stop_music();
        ctx.play("fanfare.wav", {.priority = true});
    }
}

/// Stomps those that it came down on. True if another has hurt it.
bool Level::meet_enemies(Context& ctx, Actor hero) {
    bool hurt = false;
    const double feet_before = hero.box().bottom() - hero.moved().y;
    for (const Actor enemy : hero.touching("enemy")) {
        if (feet_before > enemy.box().y + 2) {
            hurt = true;
            continue;
        }
        dismiss(enemy);
        hero.set_velocity({0, -220});
        stage.particles().emit(ctx, feet_of(hero), dust(10));
        ctx.play("stomp.wav");
        ctx.hit_stop(3);
    }
    return hurt;
}

void Level::fall(Context& ctx, Actor hero) {
    hero.set(state::dying);
    hero.set_solid(Tags{});
    hero.set_confines({});
    hero.set_velocity({0, -240});
    hero.after(70, [](Actor self, Context&) { self.set(state::dead); });
    stage.camera().pan_to(hero.box().center() + stage.camera().lead);
    stage.camera().shake(3, 14);
    --tour.lives;
    ctx.play("hurt.wav", {.priority = true});
    ctx.hit_stop(8);
}

void Level::try_again(Context& ctx) {
    if (tour.lives == 0) return scenes(ctx).push<Ending>(tour);
    stage = checkpoint;
    tour.coins = coins_at_checkpoint;
}

void Level::move_on(Context& ctx) const {
    const Tour next{tour.level + 1, tour.lives, tour.coins};
    if (next.level == std::ssize(level_names)) return scenes(ctx).push<Ending>(next);
    ctx.saves().set("level", next.level);
    ctx.saves().set("coins", next.coins);
    scenes(ctx).go<Level>(next);
}

void Level::draw(Canvas& canvas, const Context& ctx, double slice) const {
    stage.draw(canvas, slice);
    canvas.draw(ctx.assets().picture("coin.aseprite"), {4, 4});
    canvas.text({18, 4}, std::to_string(tour.coins), {.color = cream, .shadow = ink});
    for (int life = 0; life < tour.lives; ++life)
        canvas.text({308 - 9 * life, 4}, "♥", {.color = red, .shadow = ink});
    if (stage.ticks() < 150) {
        const Properties& level = stage.map().properties;
        canvas.text({160, 22}, level.text("title"),
                    {.color = cream, .align = Align::center, .scale = 2, .shadow = ink});
        canvas.text({160, 46}, level.text("hint"),
                    {.color = cream, .align = Align::center, .shadow = ink});
    }
}

} // namespace showtime
