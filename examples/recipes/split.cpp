// A screen that splits while two players are apart, and a minimap. The second has W, A, S and D.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Meadow {
    Stage stage;
    TROUPE_FIELDS(stage)

    explicit Meadow(Context& ctx) {
        stage.camera().bounds = Rect{0, 0, 320, 160};
        const Picture bush(Image({8, 8}, rgb(0x3e7a4c)));
        for (int i = 0; i < 70; ++i)
            stage.spawn({.at = {ctx.random().real(0, 312), 2.2 * i}, .picture = bush});

        const CharacterId walker = stage.add_character({.tuning = {.speed = {70, 70}}});
        for (const int player : {0, 1}) {
            const Picture coat(Image({8, 8}, rgb(player == 0 ? 0xe0524d : 0xffd166)));
            const Actor hero = stage.spawn({.character = walker,
                                            .at = {148.0 + 16 * player, 76},
                                            .box = {{0, 0, 8, 8}},
                                            .picture = coat});
            hero.set_confines(stage.camera().bounds);
            stage.control(hero.id(), TopDown{}, player);
        }
        stage.split_screen(Split::when_apart);
    }

    void tick(Context& ctx) { stage.tick(ctx); }

    void draw(Canvas& canvas, double slice) const {
        stage.draw(canvas, slice);
        Viewport map{.camera = stage.camera(), .area = {60, 68, 40, 20}};
        map.camera.zoom = 1.0 / 8;
        canvas.fill_rect({59, 67, 42, 22}, black);
        stage.draw(canvas, map, slice);
    }
};

int main(int argc, char** argv) {
    ControlMap controls;
    controls.unbind({Key::w, Key::a, Key::s, Key::d});
    controls.bind("up", {Key::w}, 1).bind("left", {Key::a}, 1);
    controls.bind("down", {Key::s}, 1).bind("right", {Key::d}, 1);
    return run<Meadow>(
        {.title = "Split", .size = {160, 90}, .background = rgb(0x23402f), .controls = controls},
        argc, argv);
}
