#include "keep.hpp"

namespace keep {
namespace {

void act(Actor hero, Context& ctx) {
    if (const auto thing = thing_before(hero)) return use_thing(hero.stage()[thing->id()], ctx);
    swing_sword(hero, ctx);
}

void jump(Actor hero, Context& ctx) {
    if (hero.z() > 0) return;
    hero.set_z_velocity(150 + worn(ctx).jump);
    hero.play_sound(ctx, "jump.wav");
}

bool is_away(const Context& ctx, int player) {
    return ctx.is_online() && !ctx.input().present(player);
}

std::shared_ptr<const Palette> second_colors() {
    return std::make_shared<const Palette>(Palette{{{rgb(0xe0524d), rgb(0xa064c8)},
                                                    {rgb(0xa13045), rgb(0x68408f)},
                                                    {rgb(0x3fb8a8), rgb(0xa8dd5a)},
                                                    {rgb(0x2a7480), rgb(0x62b548)}}});
}

void set_up(Stage& stage, Context& ctx) {
    stage.world().add_force(Drag{.strength = 9});
    for (const char* crowd : {"monster", "hero"})
        stage.world().add_force(Spread{.tags = stage.tag(crowd), .damping = 0});
    stage.sort_by_feet(stage.layer("Things"));
    stage.split_screen(Split::when_apart, cream);
    for (const Actor monster : stage.tagged("monster")) monster.look().shadow = shade;
    restore_things(stage, ctx);
}

void on_enter(Rooms& rooms, Context& ctx) {
    ctx.saves().set("room", rooms.room().name);
    ctx.saves().set("door.x", rooms.entrance().at->x);
    ctx.saves().set("door.y", rooms.entrance().at->y);
    update_summary(ctx);
    ctx.play_music(rooms.stage().map().properties.text("music"), 1.5);
}

Entrance saved_entrance(const Saves& saves) {
    return {.room = saves.get("room", "Gate"),
            .at = Vec2{saves.get("door.x", 160.0), saves.get("door.y", 152.0)}};
}

} // namespace

// Rooms are not kept, so that a crate that is stuck in a corner comes back.
Quest::Quest(Context& ctx, bool for_two)
    : rooms(ctx, "keep.ldtk",
            {.start = saved_entrance(ctx.saves()),
             .set_up = set_up,
             .on_enter = on_enter,
             .keep = false}) {
    add_hero(ctx, 0);
    if (for_two) add_hero(ctx, 1);
}

void Quest::add_hero(Context& ctx, int player) {
    Stage& stage = rooms.stage();
    const Actor hero = rooms.spawn(ctx, "hero");
    stage.control(hero.id(), TopDown{}, player);
    stage.on(hero.id(), "action", act, nullptr, player);
    stage.on(hero.id(), "jump", jump, nullptr, player);
    hero.look().shadow = shade;
    if (player == 1) hero.look().palette = second_colors();
}

// A friend has keys of their own, and any second pad. The first pad is theirs for the asking.
void Quest::let_friend_join(Context& ctx) {
    const Input input = ctx.input();
    pad_is_free = !ctx.is_online() && input.has_pad() && (pad_is_free || !input.uses_pad());
    const bool takes_pad = pad_is_free && input.pressed("join");
    if (!takes_pad && !input.pressed("action", 1)) return;
    if (takes_pad) ctx.set_first_pad_player(1);
    add_hero(ctx, 1);
    ctx.play("choose.wav");
}

void Quest::tick(Context& ctx) {
    if (!rooms.tick(ctx)) return;
    Stage& stage = rooms.stage();
    if (rooms.hero(1) && is_away(ctx, 1)) stage[rooms.hero(1)].remove();
    if (stage.ticks() % 10 == 1) {
        std::vector<Point> goals;
        for (const Actor hero : stage.tagged("hero"))
            goals.push_back(stage.world().cell_of(hero.box().center()));
        field = FlowField(stage.world(), goals, {.blocked = stage.world().tags({"wall", "pit"})});
    }
    hunt(stage, field, *rooms.entrance().at);
    work_doors(stage, ctx);
    for (const Actor hero : stage.tagged("hero")) {
        // The first stays, since the rooms and the talks follow it, but costs no hearts.
        if (hero.id() != rooms.hero(0) || !is_away(ctx, 0)) look_after(ctx, hero);
    }
    if (!rooms.hero(1)) let_friend_join(ctx);

    if (won || hearts <= 0) return scenes(ctx).push<Ending>(won, bool(rooms.hero(1)));
    tick_hud(ctx);
}

void Quest::look_after(Context& ctx, Actor hero) {
    Stage& stage = rooms.stage();
    const World& world = stage.world();
    const Vec2 center = hero.box().center();
    if (hero.z() > 0) return; // over monsters and pits alike

    for (const Actor monster : hero.touching("monster")) hurt(ctx, hero, monster.box().center());
    if (world.cell_tags(world.cell_of(center)).any(stage.tag("pit"))) {
        stage.particles().emit(ctx, center, {.count = 12, .color = cream});
        hero.set("hurt", false);
        hurt(ctx, hero, center);
        rooms.put_at_entrance(hero.id());
    }
    for (const Actor heart : hero.touching("heart")) {
        heart.remove();
        heal(ctx, 1);
    }
    pick_up_coins(hero, ctx);
    won = won || hero.touches("crown");
}

void Quest::hurt(Context& ctx, Actor hero, Vec2 from) {
    if (hero.is("hurt")) return;
    --hearts;
    knock_back(hero, from, 50);
    rooms.stage().camera(hero.id() == rooms.hero(1) ? 1 : 0).shake(3, 10);
    hero.play_sound(ctx, "hurt.wav", {.priority = true});
    ctx.hit_stop(5);
}

void Quest::heal(Context& ctx, int more) {
    hearts = std::min(hearts + more, full_hearts);
    ctx.play("heal.wav");
}

} // namespace keep
