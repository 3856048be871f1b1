#include <troupe_cart.hpp>

using namespace cart;

constexpr uint32_t wall = 1; // the first name that load_map is given
constexpr uint32_t coin = 2;

constinit Cast<256> cast;
constinit Handle hero;
constinit int coins = 0;

extern "C" void TROUPE_EXPORT(troupe_init)() {
    load_map("level.tmx", "wall");
    troupe_set_forces(0, 900, 280, 0);
    hero = cast.spawn({.x = 16,
                       .y = 128,
                       .box = {4, 3, 8, 13},
                       .confines = {0, -100, TROUPE_WIDTH, 400},
                       .solid = wall,
                       .heeds = coin,
                       .look = {sprite("hero.aseprite"), 0, 4, 24}});
    for (int x = 60; x < TROUPE_WIDTH - 20; x += 24) {
        const troupe_look spinning{sprite("coin.aseprite"), 0, 4, 8};
        (void)cast.spawn({.x = 1.0 * x,
                          .y = 100,
                          .box = {1, 1, 10, 10},
                          .tags = coin,
                          .solid = wall,
                          .look = spinning});
    }
}

extern "C" void TROUPE_EXPORT(troupe_tick)() {
    Body& body = cast[hero];
    body.thrust_x = held(TROUPE_RIGHT) ? 100 : held(TROUPE_LEFT) ? -100 : 0;
    if (body.thrust_x != 0) body.look.style = body.thrust_x < 0 ? TROUPE_FLIP_X : 0;
    if (pressed(TROUPE_JUMP) && (body.sides & TROUPE_SIDE_BELOW) != 0) body.velocity_y = -310;
    cast.step();
    if (const Handle met = cast.met(body)) {
        cast.remove(met);
        log(Text("coins ") << ++coins);
    }
}

extern "C" void TROUPE_EXPORT(troupe_draw)() {
    troupe_clear(0x5eaaee);
    troupe_draw_map();
    cast.draw();
    text(Text("coins ") << coins, 4, 4);
}
