#include "showtime.hpp"

namespace showtime {
namespace {

Burst dust(int count) {
    return {.count = count, .color = cream, .size = 3, .spread = pi, .speed = 40, .ticks = 16};
}

void enter_room(Rooms& rooms, Context& ctx) {
    Stage& stage = rooms.stage();
    stage.camera().dead_zone = {12, 28};
    stage.camera().lead = {24, -8};
    if (rooms.room().neighbours.empty())
        stage[rooms.hero()].set_confines(to_rect(stage.map().bounds));
    ctx.play_music(stage.map().properties.text("music"));
}

void show_moves(Context& ctx, Actor hero) {
    Stage& stage = hero.stage();
    if (stage.jumped(hero.id())) ctx.play("jump.wav");
    if (stage.did(hero.id(), moment::land) || stage.did(hero.id(), moment::wall_jump))
        stage.particles().emit(ctx, feet_of(hero), dust(5));
    if (hero.is("wall_sliding") && stage.ticks() % 6 == 0)
        stage.particles().emit(ctx, feet_of(hero), dust(1));
    if (stage.did(hero.id(), moment::enter_water)) {
        ctx.play("splash.wav");
        stage.particles().emit(ctx, hero.box().center(), dust(12));
    }
}

void bounce(Context& ctx, Actor hero, Actor spring) {
    hero.launch({0, -490});
    spring.set("sprung");
    spring.after(15, [](Actor self, Context&) { self.set("sprung", false); });
    ctx.play("spring.wav");
}

} // namespace

Level::Level(Context& ctx, Tour so_far)
    : tour(so_far),
      rooms(ctx, level_files.at(tour.level), {.set_up = raise_curtain, .on_enter = enter_room}),
      coins_at_start(tour.coins), checkpoint(rooms), coins_at_checkpoint(tour.coins) {}

void Level::tick(Context& ctx) {
    if (!rooms.tick(ctx)) return;
    const Actor hero = rooms.stage()[rooms.hero()];
    if (hero.is(state::dead)) return try_again(ctx);
    if (hero.is("done")) return move_on(ctx);
    if (hero.is(state::dying) || hero.is("cheering")) return;

    show_moves(ctx, hero);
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

    for (const Actor spring : hero.touching("spring")) {
        if (!hero.is(state::rising)) bounce(ctx, hero, spring);
    }
    for (const Actor flag : hero.touching("flag")) raise_flag(ctx, hero, flag);
    if (hero.touches("goal")) {
        rooms.stage().suspend(hero.id());
        hero.set("cheering");
        hero.after(100, [](Actor self, Context&) { self.set("done"); });
        ctx.stop_music();
        ctx.play("fanfare.wav", {.priority = true});
    }
}

void Level::raise_flag(Context& ctx, Actor hero, Actor flag) {
    flag.set("raised");
    flag.set_tags({});
    ctx.play("flag.wav");
    rooms.stage().particles().emit(ctx, feet_of(flag) - Vec2{0, 24},
                                   {.count = 20, .color = gold, .size = 3});
    checkpoint = rooms;
    coins_at_checkpoint = tour.coins;
    Stage& kept = checkpoint.stage();
    kept[hero.id()].teleport(hero.position() + feet_of(flag) - feet_of(hero));
    kept[hero.id()].set_velocity({});
    for (const ActorId near : kept.world().bodies_near({feet_of(flag), 48}, kept.tag("enemy")))
        kept[near].remove();
}

/// Stomps those that it came down on. True if another has hurt it.
bool Level::meet_enemies(Context& ctx, Actor hero) {
    Stage& stage = rooms.stage();
    bool hurt = false;
    const double feet_before = hero.box().bottom() - hero.moved().y;
    for (const Actor enemy : hero.touching("enemy")) {
        const bool is_king = enemy.id() == stage.find_named("king");
        if (feet_before > enemy.box().y + 2) {
            hurt = hurt || !is_king || enemy.is("angry");
            continue;
        }
        if (is_king) {
            stomp_king(enemy, ctx);
        } else {
            dismiss(enemy);
        }
        hero.set_velocity({0, -220});
        stage.particles().emit(ctx, feet_of(hero), dust(10));
        ctx.play("stomp.wav");
        ctx.hit_stop(3);
    }
    return hurt;
}

void Level::fall(Context& ctx, Actor hero) {
    Stage& stage = rooms.stage();
    hero.set(state::dying);
    hero.set_solid(Tags{});
    hero.set_confines({});
    hero.launch({0, -240});
    hero.after(70, [](Actor self, Context&) { self.set(state::dead); });
    stage.camera().pan_to(hero.box().center() + stage.camera().lead);
    stage.camera().shake(3, 14);
    --tour.lives;
    ctx.play("hurt.wav", {.priority = true});
    ctx.hit_stop(8);
}

void Level::try_again(Context& ctx) {
    if (tour.lives == 0) return scenes(ctx).push<Ending>(tour);
    rooms = checkpoint;
    tour.coins = coins_at_checkpoint;
}

void Level::move_on(Context& ctx) const {
    const Tour next{tour.level + 1, tour.lives, tour.coins};
    if (next.level == std::ssize(level_files)) return scenes(ctx).push<Ending>(next);
    ctx.saves().set("level", next.level);
    ctx.saves().set("coins", next.coins);
    scenes(ctx).go<Level>(next);
}

void Level::draw(Canvas& canvas, const Context& ctx, double slice) const {
    const Stage& stage = rooms.stage();
    rooms.draw(canvas, slice);
    canvas.draw(ctx.assets().picture("coin.aseprite"), {4, 4});
    canvas.text({18, 4}, std::to_string(tour.coins), {.color = cream, .shadow = ink});
    for (int life = 0; life < tour.lives; ++life)
        canvas.text({308 - 9 * life, 4}, "♥", {.color = red, .shadow = ink});
    if (const ActorId king = stage.find_named("king"); king && !stage[king].is("asleep")) {
        for (int heart = 0; heart < stage[king].data<King>().hearts; ++heart)
            canvas.text({148 + 9 * heart, 4}, "♥", {.color = gold, .shadow = ink});
    }
    if (stage.ticks() < 150) {
        const Properties& level = stage.map().properties;
        canvas.text({160, 22}, level.text("title"),
                    {.color = cream, .align = Align::center, .scale = 2, .shadow = ink});
        hint(ctx, level.text("hint")).draw(canvas, {160, 46});
    }
}

} // namespace showtime
