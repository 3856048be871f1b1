#include "keep.hpp"

namespace keep {
namespace {

void act(Actor hero, Context& ctx) {
    if (!use_thing(hero, ctx)) swing_sword(hero, ctx);
}

void jump(Actor hero, Context& ctx) {
    if (hero.z() > 0) return;
    hero.set_z_velocity(150);
    ctx.play("jump.wav");
}

std::shared_ptr<const Palette> second_colors() {
    return std::make_shared<const Palette>(Palette{{{rgb(0xe0524d), rgb(0xa064c8)},
                                                    {rgb(0xa13045), rgb(0x68408f)},
                                                    {rgb(0x3fb8a8), rgb(0xa8dd5a)},
                                                    {rgb(0x2a7480), rgb(0x62b548)}}});
}

} // namespace

Room::Room(Context& ctx, Party arriving)
    : party(std::move(arriving)), stage(ctx.assets().map("keep.ldtk", party.room)) {
    stage.world().add_force(Drag{.strength = 9});
    stage.world().add_force(Spread{.tags = stage.tag("monster"), .damping = 0});
    stage.spawn_objects(ctx);
    stage.sort_by_feet(stage.layer("Things"));
    for (const Actor monster : stage.tagged("monster")) {
        const auto& figures = monster.properties();
        monster.set_data(Monster{rounded(figures.number("health")), figures.number("pace")});
        monster.look().shadow = shade;
    }
    restore_things(stage, ctx);
    for (int player = 0; player < party.players; ++player) add_hero(ctx, player);

    ctx.saves().set("room", party.room);
    ctx.saves().set("door.x", party.door.x);
    ctx.saves().set("door.y", party.door.y);
    ctx.play_music(stage.map().properties.text("music"), 1.5);
}

void Room::add_hero(Context& ctx, int player) {
    const Actor hero = stage.spawn(ctx, "hero", party.door);
    stage.control(hero.id(), TopDown{}, player);
    stage.on(hero.id(), "action", act, nullptr, player);
    stage.on(hero.id(), "jump", jump, nullptr, player);
    hero.look().shadow = shade;
    if (player == 1) hero.look().palette = second_colors();
}

void Room::tick(Context& ctx) {
    const Input input = ctx.input();
    if (stage.ticks() % 10 == 0) {
        std::vector<Point> goals;
        for (const Actor hero : stage.tagged("hero"))
            goals.push_back(stage.world().cell_of(hero.box().center()));
        field = FlowField(stage.world(), goals, {.blocked = stage.world().tags({"wall", "pit"})});
    }
    hunt(stage, field);
    stage.tick(ctx);
    work_doors(stage, ctx);
    for (const Actor hero : stage.tagged("hero")) look_after(ctx, hero);

    if (party.players == 1 && input.pressed("action", 1)) {
        add_hero(ctx, party.players++);
        ctx.play("choose.wav");
    }
    const auto wants_pause = [&](int player) {
        return input.pressed("start", player) || input.pressed("back", player) ||
               input.lost_pad(player);
    };
    if (won || party.hearts <= 0) {
        scenes(ctx).push<Ending>(won);
    } else if (wants_pause(0) || wants_pause(1)) {
        scenes(ctx).push<Pause>();
    }
}

void Room::look_after(Context& ctx, Actor hero) {
    const World& world = stage.world();
    const Vec2 center = hero.box().center();
    if (!to_rect(stage.map().bounds).contains(center) && party.hearts > 0) return leave(ctx, hero);
    if (hero.z() > 0) return; // over monsters and pits alike

    for (const Actor monster : hero.touching("monster")) hurt(ctx, hero, monster.box().center());
    if (world.cell_tags(world.cell_of(center)).any(stage.tag("pit"))) {
        stage.particles().emit(ctx, center, {.count = 12, .color = cream});
        hero.set("hurt", false);
        hurt(ctx, hero, center);
        hero.teleport(party.door);
    }
    for (const Actor heart : hero.touching("heart")) {
        heart.remove();
        party.hearts = std::min(party.hearts + 1, full_hearts);
        ctx.play("heal.wav");
    }
    won = won || hero.touches("crown");
}

void Room::hurt(Context& ctx, Actor hero, Vec2 from) {
    if (hero.is("hurt")) return;
    --party.hearts;
    knock_back(hero, from, 50);
    stage.camera().shake(3, 10);
    ctx.play("hurt.wav", {.priority = true});
    ctx.hit_stop(5);
}

/// The next room is whichever lies there in LDtk's world.
void Room::leave(Context& ctx, Actor hero) const {
    const Vec2 origin = to_rect(stage.map().level.area).corner();
    for (const LevelInfo& level : ctx.assets().levels("keep.ldtk")) {
        const Rect area = to_rect(level.area);
        if (!area.contains(origin + hero.box().center())) continue;
        const Vec2 at = origin + hero.position() - area.corner();
        const Vec2 inside{std::clamp(at.x, 4.0, area.width - 20),
                          std::clamp(at.y, 4.0, area.height - 22)};
        scenes(ctx).go<Room>(Party{level.name, inside, party.players, party.hearts});
    }
}

void Room::draw(Canvas& canvas, const Context& ctx, double slice) const {
    stage.draw(canvas, slice);
    canvas.fill_rect({0, 0, 320, 16}, ink.with_alpha(party.room == "Gate" ? 200 : 0));
    for (int heart = 0; heart < full_hearts; ++heart) {
        canvas.text({5 + 9 * heart, 3}, "♥",
                    {.color = heart < party.hearts ? red : rgb(0x5b5684), .shadow = ink});
    }
    for (int key = 0; key < ctx.saves().get("keys", 0); ++key)
        canvas.draw(ctx.assets().picture("key.aseprite"), {64 + 12 * key, 3});
    if (party.players == 1 && party.room == "Gate")
        canvas.text({316, 3}, "Player 2: press F or Pad X",
                    {.color = cream, .align = Align::right, .shadow = ink});
}

} // namespace keep
