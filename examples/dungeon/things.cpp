#include "keep.hpp"

namespace keep {
namespace {

/// LDtk gives each entity an id that never changes, which makes a good key.
std::string save_key(const Actor& thing) { return "opened." + thing.object()->id; }

void open_chest(Actor chest, Context& ctx) {
    chest.set("open");
    ctx.saves().set(save_key(chest), true);
    ctx.saves().set("keys", ctx.saves().get("keys", 0) + 1);
    ctx.play("treasure.wav", {.priority = true});
    chest.stage().particles().emit(ctx, chest.box().center(),
                                   {.count = 20, .color = gold, .size = 3});
    scenes(ctx).push<Dialogue>("", "You have found a key!", theme);
}

void unlock(Actor lock, Context& ctx) {
    ctx.saves().set(save_key(lock), true);
    ctx.saves().set("keys", ctx.saves().get("keys", 0) - 1);
    ctx.play("door.wav");
    lock.stage().particles().emit(ctx, lock.box().center(),
                                  {.count = 20, .color = gold, .area = {32, 16}});
    lock.remove();
}

} // namespace

void restore_things(Stage& stage, Context& ctx) {
    for (const Actor chest : stage.tagged("chest"))
        chest.set("open", ctx.saves().has(save_key(chest)));
    for (const Actor lock : stage.tagged("lock")) {
        if (ctx.saves().has(save_key(lock))) lock.remove();
    }
}

bool use_thing(Actor hero, Context& ctx) {
    Stage& stage = hero.stage();
    const Rect reach = hero.box().moved(hero.facing() * 8);
    for (const ActorId id :
         stage.world().bodies_in(reach, stage.world().tags({"chest", "talker", "lock"}))) {
        const Actor thing = stage[id];
        if (!thing.tags().any(stage.tag("chest"))) {
            const Properties& lines = thing.properties();
            scenes(ctx).push<Dialogue>(lines.text("speaker"), lines.text("says"), theme);
            return true;
        }
        if (thing.is("open")) continue;
        open_chest(thing, ctx);
        return true;
    }
    return false;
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
