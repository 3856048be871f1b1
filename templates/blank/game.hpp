#pragma once

#include <troupe/troupe.hpp>

using namespace troupe;

// The id names the folder of the saves, so keep it once the game is out.
inline const Settings settings{
    .title = "My Game", .size = {320, 180}, .background = rgb(0x2b2848), .id = "my_game"};

struct Game {
    Point ball{160, 100};
    TROUPE_FIELDS(ball) // list each field, so that checksums and the overlay see it

    void tick(Context& ctx) { ball = ball + ctx.input().direction(); }

    void draw(Canvas& canvas) const {
        canvas.fill_circle(ball, 8, rgb(0xffd166));
        canvas.text({160, 40}, settings.title, {.align = Align::center, .scale = 2});
    }
};
