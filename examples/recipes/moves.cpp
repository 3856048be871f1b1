// Swimming, a ladder, a dash, walls and a ledge: each is a setting of the platformer.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Course {
    Stage stage;
    ActorId hero;
    std::vector<Point> trail;
    TROUPE_FIELDS(stage, hero, trail)

    Course() {
        const Color rock = rgb(0x5b5684);
        for (const Area wall : {Area{0, 68, 16, 22},
                                {16, 86, 30, 4},
                                {46, 68, 40, 22},
                                {70, 30, 16, 38},
                                {136, 6, 24, 84}})
            block(wall, "wall", rock);
        block({16, 70, 30, 16}, "water", rgb(0x3f7fd0));
        block({60, 30, 8, 38}, "ladder", rgb(0xb08040));
        hero = stage
                   .spawn({.character = stage.add_character({.tuning = {{60, 0}}}),
                           .at = {2, 56},
                           .box = {{0, 0, 8, 12}},
                           .picture = Picture(Image({8, 12}, rgb(0xe0524d)))})
                   .id();
        stage.control(hero, Platformer{.jump_height = 18,
                                       .wall_slide = WallSlide{},
                                       .wall_jump = WallJump{},
                                       .dash = Dash{},
                                       .climb = Climb{},
                                       .swim = Swim{},
                                       .ledge_grab = LedgeGrab{}});
    }

    void block(Area area, const char* tag, Color color) {
        const Picture picture(Image(area.size(), color));
        stage.spawn({.at = to_vec(area.corner()), .tags = stage.tag(tag), .picture = picture})
            .set_prop(true);
    }
    void tick(Context& ctx) {
        stage.tick(ctx);
        if (ctx.tick() % 2 == 0) trail.push_back(rounded(stage[hero].box().center()));
        if (trail.size() > 200) trail.erase(trail.begin());
    }
    void draw(Canvas& canvas, double slice) const {
        stage.draw(canvas, slice);
        for (const Point dot : trail) canvas.dot(dot, white);
    }
};

int main(int argc, char** argv) {
    return run<Course>({.title = "Moves",
                        .size = {160, 90},
                        .background = rgb(0x2b2848),
                        .controls = ControlMap().bind("dash", {Key::c, Pad::y})},
                       argc, argv);
}
