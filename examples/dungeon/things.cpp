#include "keep.hpp"

namespace keep {
namespace {

/// LDtk gives each entity an id that never changes, which makes a good key.
std::string save_key(const Actor& thing) { return "opened." + thing.object()->id; }

void leave_open(Actor chest) {
    chest.set("open");
    chest.set_tags(chest.stage().tag("wall")); // and no longer a thing to use
}

void open_chest(Actor chest, Context& ctx) {
    leave_open(chest);
    ctx.saves().set(save_key(chest), true);
    add_to_save(ctx, "keys", 1);
    ctx.play("treasure.wav", {.priority = true});
    chest.stage().particles().emit(ctx, chest.box().center(),
                                   {.count = 20, .color = gold, .size = 3});
}

void unlock(Actor lock, Context& ctx) {
    ctx.saves().set(save_key(lock), true);
    add_to_save(ctx, "keys", -1);
    ctx.play("door.wav");
    lock.stage().particles().emit(ctx, lock.box().center(),
                                  {.count = 20, .color = gold, .area = {32, 16}});
    lock.remove();
}

} // namespace

void restore_things(Stage& stage, Context& ctx) {
    for (const Actor chest : stage.tagged("chest")) {
        if (ctx.saves().has(save_key(chest))) leave_open(chest);
    }
    for (const char* kind : {"lock", "coin"}) {
        for (const Actor thing : stage.tagged(kind)) {
            if (ctx.saves().has(save_key(thing))) thing.remove();
        }
    }
}

std::optional<ActorView> thing_before(ActorView hero) {
    const Rect reach = hero.box().moved(hero.facing() * 8);
    for (const ActorView thing : hero.stage().tagged("thing")) {
        if (thing.box().overlaps(reach)) return thing;
    }
    return {};
}

void use_thing(Actor thing, Context& ctx) {
    if (thing.tags().any(thing.stage().tag("chest"))) open_chest(thing, ctx);
    talk(ctx, thing.properties().text("node"));
}

void pick_up_coins(Actor hero, Context& ctx) {
    for (const Actor coin : hero.touching("coin")) {
        if (coin.object() != nullptr) ctx.saves().set(save_key(coin), true); // else a monster's
        add_to_save(ctx, "$coins", 1);
        ctx.play("choose.wav", {.pitch = 1.5});
        coin.remove();
    }
}

void work_doors(Stage& stage, Context& ctx) {
    for (const Actor hero : stage.tagged("hero")) {
        for (const Actor lock : hero.touching("lock")) {
            if (ctx.saves().get("keys", 0) > 0) unlock(lock, ctx);
        }
    }
    for (const Actor plate : stage.tagged("plate")) {
        const Tags heavy = stage.world().tags({"crate", "hero"});
        const Actor gate = stage[stage.spawned_from(plate.properties().text("opens"))];
        const bool down = !stage.world().bodies_in(plate.box(), heavy).empty();
        const bool in_the_way = !stage.world().bodies_in(gate.box(), heavy).empty();
        plate.set("down", down);
        if (down == gate.is("open") || in_the_way) continue;
        gate.set("open", down);
        gate.set_tags(down ? Tags{} : stage.tag("wall"));
        gate.play_sound(ctx, "door.wav", {.pitch = down ? 1 : 0.8});
    }
}

} // namespace keep
