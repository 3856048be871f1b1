#pragma once

#include <troupe/troupe.hpp>

using namespace troupe;

// The id names the folder of the saves, so keep it once the game is out.
inline const Settings settings{.title = "My Game", .size = {320, 180}, .id = "my_game"};

struct Game {
    Stage stage;
    ActorId hero;
    int coins = 0;
    TROUPE_FIELDS(stage, hero, coins) // what checksums and the overlay see

    explicit Game(Context& ctx) : stage(ctx.assets().map("level.tmx")) {
        stage.spawn_objects(ctx); // each object of the map whose class names a character
        stage.sort_by_feet(stage.layer("actors"));
        hero = stage.named("hero");
    }

    void tick(Context& ctx) {
        const FlowField to_hero(stage.world(), stage.world().cell_of(stage[hero].box().center()));
        for (const Actor slime : stage.tagged("slime"))
            slime.set_thrust(to_hero.direction(slime.box().center()) * 30);
        stage.tick(ctx);
        for (const Actor coin : stage[hero].touching("coin")) {
            coin.remove();
            ++coins;
            ctx.play("coin.wav");
        }
        const bool lost = stage[hero].touches("slime") && !stage.tagged("coin").empty();
        if (lost || ctx.input().pressed("start")) *this = Game(ctx);
    }

    void draw(Canvas& canvas, double slice) const {
        stage.draw(canvas, slice);
        canvas.text({4, 3}, fmt::format("coins {}", coins), {.shadow = black});
        if (stage.tagged("coin").empty()) {
            canvas.text({160, 40}, "All found! " + prompt("start").name + " plays again.",
                        {.align = Align::center, .shadow = black});
        }
    }
};
