// Fireworks: a timer launches each, a tween lifts it, and particles end it.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Fireworks {
    Stage stage;
    TROUPE_FIELDS(stage)

    Fireworks() { stage.every(20, launch); }

    // Timers call plain functions, so that a copy of the game has timers of its own.
    static void launch(Stage& sky, Context& ctx) {
        const Vec2 at{ctx.random().real(20, 140), 90};
        const Actor rocket = sky.spawn({.at = at, .picture = Picture(Image({2, 4}, white))});
        const Tween climb{
            .from = 90, .to = ctx.random().real(15, 45), .ticks = 40, .ease = Ease::out};
        rocket.tween(climb, [](Actor self, double y) { self.teleport({self.position().x, y}); });
        rocket.after(40, burst);
    }

    static void burst(Actor rocket, Context& ctx) {
        const std::array colors{rgb(0xffd166), rgb(0x3fb8a8), rgb(0xe0524d)};
        const Color color = colors.at(ctx.cosmetic().between(0, 2));
        rocket.stage().particles().emit(
            ctx, rocket.position(),
            {.count = 60, .color = color, .speed = 45, .gravity = {0, 30}, .ticks = 70});
        rocket.stage().camera().shake(1, 6);
        rocket.remove();
    }

    void tick(Context& ctx) { stage.tick(ctx); }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Fireworks>({.title = "Fireworks", .size = {160, 90}, .background = rgb(0x2b2848)},
                          argc, argv);
}
