// A glider: a new controller, which wraps the platformer's.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Glider {
    PlatformerController walker{Platformer{.jump_height = 20}};
    TROUPE_FIELDS(walker)

    void before_step(Actor actor, const Intent& intent, Context& ctx) {
        walker.before_step(actor, intent, ctx);
        const bool glides = intent.jump.held && actor.is(state::airborne) && actor.velocity().y > 0;
        if (glides) actor.set_velocity({actor.velocity().x, 5});
        actor.set("gliding", glides);
    }
    void after_step(Actor actor, Context& ctx) { walker.after_step(actor, ctx); }
    Moments moments() const { return walker.moments(); }
};

struct Gorge {
    Stage stage;
    TROUPE_FIELDS(stage)

    Gorge() {
        block({0, 50}, {36, 40});
        block({124, 66}, {36, 24});
        const Character flier{.box = {{0, 0, 8, 12}}, .tuning = {{60, 0}}, .states = {"gliding"}};
        const Actor hero = stage.spawn(stage.add_character(flier), {10, 38});
        hero.hooks().render = [](ActorView self, Canvas& canvas, Point at) {
            canvas.fill_rect({at.x, at.y, 8, 12}, rgb(0xe0524d));
            if (self.is("gliding")) canvas.fill_rect({at.x - 6, at.y - 3, 20, 2}, rgb(0xffd166));
        };
        stage.control(hero.id(), Glider{});
    }

    void block(Vec2 at, Size size) {
        const Picture picture(Image(size, rgb(0x5b5684)));
        stage.spawn({.at = at, .tags = stage.tag("wall"), .picture = picture}).set_prop(true);
    }
    void tick(Context& ctx) { stage.tick(ctx); }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Gorge>({.title = "Glider", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                      argv);
}
