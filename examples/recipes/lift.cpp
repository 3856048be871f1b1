// A lift that carries the hero: a prop, sent somewhere new in each tick.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Lift {
    Stage stage;
    ActorId lift;
    TROUPE_FIELDS(stage, lift)

    Lift() {
        block({0, 50}, {30, 40}, rgb(0x5b5684));
        block({130, 30}, {30, 60}, rgb(0x5b5684));
        lift = block({32, 50}, {28, 5}, rgb(0xffd166)).id();
        stage[lift].set_carries(true);

        const CharacterId runner = stage.add_character({.tuning = {.speed = {60, 0}}});
        const Actor hero = stage.spawn({.character = runner,
                                        .at = {40, 38},
                                        .box = {{0, 0, 8, 12}},
                                        .picture = Picture(Image({8, 12}, rgb(0xe0524d)))});
        stage.control(hero.id(), Platformer{.jump_height = 24});
    }

    /// A prop goes only where the game sends it, and `wall` is solid.
    Actor block(Vec2 at, Size size, Color color) {
        const Picture picture(Image(size, color));
        const Actor actor = stage.spawn({.at = at, .tags = stage.tag("wall"), .picture = picture});
        actor.set_prop(true);
        return actor;
    }

    void tick(Context& ctx) {
        const double along = 0.5 - 0.5 * cosine(static_cast<double>(ctx.tick()) / 50);
        stage[lift].move_to(Vec2{32, 50} + Vec2{68, -20} * along);
        stage.tick(ctx);
    }

    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Lift>({.title = "Lift", .size = {160, 90}, .background = rgb(0x2b2848)}, argc, argv);
}
