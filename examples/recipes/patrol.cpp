// A guard on patrol: the game's AI feeds the platformer's controller, as a player would.
#include <troupe/troupe.hpp>

using namespace troupe;

/// Walks on, jumps at what is low enough, and turns round at the rest.
Intent think(Actor guard) {
    const double way = guard.facing().x;
    const Side ahead = way < 0 ? Side::left : Side::right;
    const bool blocked = guard.sides().below && guard.would_stop(ahead, 8);
    if (blocked && guard.would_stop(ahead, 8, {0, -20})) return {.way = {-way, 0}};
    // The button stays down while it rises, since letting go cuts a jump short.
    return {.way = {way, 0}, .jump = blocked || guard.is(state::rising)};
}

struct Patrol {
    Stage stage;
    ActorId guard;
    TROUPE_FIELDS(stage, guard)

    Patrol() {
        for (const Area area : {Area{0, 80, 160, 10}, Area{0, 20, 8, 60}, Area{152, 20, 8, 60},
                                Area{70, 66, 20, 14}}) {
            const Picture picture(Image(area.size(), rgb(0x5b5684)));
            stage
                .spawn({.at = to_vec(area.corner()), .tags = stage.tag("wall"), .picture = picture})
                .set_prop(true);
        }
        const CharacterId walker = stage.add_character({.tuning = {.speed = {50, 0}}});
        const Picture picture(Image({8, 12}, rgb(0x3fb8a8)));
        guard = stage
                    .spawn({.character = walker,
                            .at = {20, 68},
                            .box = {{0, 0, 8, 12}},
                            .picture = picture})
                    .id();
        stage.control(guard, Platformer{.jump_height = 24}, no_player);
    }

    void tick(Context& ctx) {
        stage.set_intent(guard, think(stage[guard]));
        stage.tick(ctx);
    }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Patrol>({.title = "Patrol", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                       argv);
}
