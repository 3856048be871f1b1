// A pause menu over a game: two scenes on a stack. Enter pauses.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Pause {
    Menu menu{{.title = "Paused", .width = 80}};
    TROUPE_FIELDS(menu)

    // A menu's rows are whatever each tick asks for.
    void tick(Context& ctx) {
        menu.begin(ctx);
        if (menu.button(ctx, "Resume") || menu.cancelled()) scenes(ctx).pop();
        if (menu.button(ctx, "Quit")) ctx.quit();
    }

    void draw(Canvas& canvas) const { menu.draw(canvas); }
};

// Only the top scene ticks, so this one stands still while it is paused, and is still drawn.
struct Level {
    double angle = 0;
    TROUPE_FIELDS(angle)

    void tick(Context& ctx) {
        angle += 2 * ctx.dt();
        if (ctx.input().pressed("start")) scenes(ctx).push<Pause>();
    }

    void draw(Canvas& canvas) const {
        for (int i = 0; i < 8; ++i) {
            const Vec2 way = direction(angle + i * pi / 4);
            canvas.fill_circle(rounded(Vec2{80 + 66 * way.x, 45 + 36 * way.y}), 5, rgb(0x3fb8a8));
        }
    }
};

int main(int argc, char** argv) {
    return run<ScenesFrom<Level>>(
        {.title = "Pause", .size = {160, 90}, .background = rgb(0x2b2848)}, argc, argv);
}
