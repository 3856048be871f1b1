#include "showtime.hpp"

namespace showtime {
namespace {

Vec2 feet_of(const Actor& actor) { return {actor.box().center().x, actor.box().bottom()}; }

Burst dust(int count) {
    return {.count = count, .color = cream, .size = 3, .spread = pi, .speed = 40, .ticks = 16};
}

} // namespace

Level::Level(Context& ctx, Tour tour)
    : tour_(tour), stage_(ctx.assets().map(fmt::format("{}.tmx", level_names.at(tour.level)))),
      coin_icon_(ctx.assets().picture("coin.aseprite")), coins_at_start_(tour.coins),
      coins_at_checkpoint_(tour.coins) {
    raise_curtain(stage_, ctx);
    stage_.camera().dead_zone = {12, 28};
    stage_.camera().lead = {24, -8};
    hero_ = stage_.named("hero");
    stage_[hero_].set_confines(to_rect(stage_.map().bounds));
    checkpoint_ = stage_;
    ctx.play_music(stage_.map().properties.text("music"));
}

void Level::tick(Context& ctx) {
    const bool was_airborne = stage_[hero_].is(state::airborne);
    stage_.tick(ctx);
    const Actor hero = stage_[hero_];
    if (hero.is(state::dead)) return try_again(ctx);
    if (hero.is("done")) return move_on(ctx);
    if (hero.is(state::dying) || hero.is("cheering")) return;

    if (stage_.jumped(hero_)) ctx.play("jump.wav");
    if (was_airborne && !hero.is(state::airborne))
        stage_.particles().emit(ctx, feet_of(hero), dust(5));
    play(ctx, hero);
    const Input input = ctx.input();
    if (input.pressed("start") || input.pressed("back") || input.lost_pad())
        scenes(ctx).push<Pause>(Tour{tour_.level, tour_.lives, coins_at_start_});
}

void Level::play(Context& ctx, Actor hero) {
    for (const Actor coin : hero.touching("coin")) {
        dismiss(coin);
        ++tour_.coins;
        ctx.play("coin.wav", {.pitch = ctx.cosmetic().real(0.97, 1.03)});
    }
    if (meet_enemies(ctx, hero) || hero.touches("hazard") || hero.crushed()) return fall(ctx, hero);

    for (const Actor flag : hero.touching("flag")) {
        flag.set("raised");
        flag.set_tags({});
        ctx.play("flag.wav");
        stage_.particles().emit(ctx, feet_of(flag) - Vec2{0, 24},
                                {.count = 20, .color = gold, .size = 3});
        checkpoint_ = stage_;
        checkpoint_[hero_].teleport(hero.position() + feet_of(flag) - feet_of(hero));
        checkpoint_[hero_].set_velocity({});
        for (const ActorId near :
             checkpoint_.world().bodies_near({feet_of(flag), 48}, stage_.tag("enemy")))
            checkpoint_[near].remove();
        coins_at_checkpoint_ = tour_.coins;
    }
    if (hero.touches("goal")) {
        stage_.control(hero_, {});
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
        stage_.particles().emit(ctx, feet_of(hero), dust(10));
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
    stage_.camera().pan_to(hero.box().center() + stage_.camera().lead);
    stage_.camera().shake(3, 14);
    --tour_.lives;
    ctx.play("hurt.wav", {.priority = true});
    ctx.hit_stop(8);
}

void Level::try_again(Context& ctx) {
    if (tour_.lives == 0) return scenes(ctx).push<Ending>(tour_);
    stage_ = checkpoint_;
    tour_.coins = coins_at_checkpoint_;
}

void Level::move_on(Context& ctx) const {
    const Tour next{tour_.level + 1, tour_.lives, tour_.coins};
    if (next.level == std::ssize(level_names)) return scenes(ctx).push<Ending>(next);
    ctx.saves().set("level", next.level);
    ctx.saves().set("coins", next.coins);
    scenes(ctx).go<Level>(next);
}

void Level::draw(Canvas& canvas, double slice) const {
    stage_.draw(canvas, slice);
    canvas.draw(coin_icon_, {4, 4});
    canvas.text({18, 4}, std::to_string(tour_.coins), {.color = cream, .shadow = ink});
    for (int life = 0; life < tour_.lives; ++life)
        canvas.text({308 - 9 * life, 4}, "♥", {.color = red, .shadow = ink});
    if (stage_.ticks() < 150) {
        const Properties& level = stage_.map().properties;
        canvas.text({160, 22}, level.text("title"),
                    {.color = cream, .align = Align::center, .scale = 2, .shadow = ink});
        canvas.text({160, 46}, level.text("hint"),
                    {.color = cream, .align = Align::center, .shadow = ink});
    }
}

} // namespace showtime
