// A cutscene as a list of steps. Start skips it.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Meeting {
    Stage stage;
    TimerId cutscene{};
    TROUPE_FIELDS(stage, cutscene)

    Meeting() {
        block("floor", {0, 27}, {320, 63}, rgb(0x5b5684)).set_tags(stage.tag("wall"));
        block("ogre", {190, -30}, {18, 22}, rgb(0x6fbf73));
        const ActorId hero = stage
                                 .spawn({.character = stage.add_character({.tuning = {{60, 0}}}),
                                         .at = {60, 15},
                                         .box = {{0, 0, 8, 12}},
                                         .picture = Picture(Image({8, 12}, rgb(0xe0524d)))})
                                 .id();
        stage.control(hero, Platformer{.jump_height = 20});

        cutscene = stage.start(
            Sequence()
                .suspend(hero)
                .together({Sequence().walk_to(hero, {170, 27}), Sequence().pan_to({170, 45}, 70)})
                .move_to("ogre", {199, 27}, 20, Ease::in)
                .call(hero, [](Actor self, Context&) { self.launch({-90, -120}); })
                .wait(40)
                .show<Dialogue>("Ogre", "Who goes there?")
                .follow(hero));
    }

    Actor block(const char* name, Vec2 at, Size size, Color color) {
        const Actor actor =
            stage.spawn({.at = at, .name = name, .picture = Picture(Image(size, color))});
        actor.set_prop(true);
        return actor;
    }
    void tick(Context& ctx) {
        if (ctx.input().pressed("start")) stage.skip(ctx, cutscene);
        stage.tick(ctx);
    }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<ScenesFrom<Meeting>>(
        {.title = "Cutscene", .size = {160, 90}, .background = rgb(0x2b2848)}, argc, argv);
}
