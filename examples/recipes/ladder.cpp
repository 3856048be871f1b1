// A ladder: a new controller, which wraps the platformer's.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Climber {
    PlatformerController walker{Platformer{.jump_height = 20}};
    bool climbing = false;
    TROUPE_FIELDS(walker, climbing)

    void before_step(Actor actor, const Intent& intent, Context& ctx) {
        World& world = actor.stage().world();
        const bool at_ladder = !world.bodies_in(actor.box(), world.tag("ladder")).empty();
        if (climbing) walker.allow_jump();
        climbing = at_ladder && !intent.jump.held && (climbing || intent.way.y != 0);
        actor.set_gravity_scale(climbing ? 0 : 1);
        walker.before_step(actor, intent, ctx);
        if (climbing) actor.set_velocity({0, 40 * intent.way.y});
    }
    void after_step(Actor actor, Context& ctx) { walker.after_step(actor, ctx); }
};

struct Ladder {
    Stage stage;
    TROUPE_FIELDS(stage)

    Ladder() {
        block({0, 80}, {160, 10}, "wall", rgb(0x5b5684));
        block({90, 30}, {70, 6}, "wall", rgb(0x5b5684));
        for (int y = 28; y < 80; y += 5) block({78, 1.0 * y}, {12, 2}, "ladder", rgb(0xffd166));
        const Actor hero = stage.spawn({.character = stage.add_character({.tuning = {{60, 0}}}),
                                        .at = {20, 68},
                                        .box = {{0, 0, 8, 12}},
                                        .picture = Picture(Image({8, 12}, rgb(0xe0524d)))});
        stage.control(hero.id(), Climber{});
    }

    void block(Vec2 at, Size size, const char* tag, Color color) {
        const Picture picture(Image(size, color));
        stage.spawn({.at = at, .tags = stage.tag(tag), .picture = picture}).set_prop(true);
    }
    void tick(Context& ctx) { stage.tick(ctx); }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Ladder>({.title = "Ladder", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                       argv);
}
