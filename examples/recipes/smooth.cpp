// A slow pan by the window's own pixels, under an interface of twice the resolution. Arrows drift.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Drift {
    Stage stage;
    ActorId boat;
    TROUPE_FIELDS(stage, boat)

    explicit Drift(Context& ctx) {
        Image isle({15, 15});
        Canvas(isle).fill_circle({7, 7}, 7, rgb(0xe8d59a));
        Canvas(isle).fill_circle({7, 6}, 4, rgb(0x62b548));
        const Picture picture(isle);
        for (int i = 0; i < 120; ++i) {
            const Point at{ctx.random().between(-300, 300), ctx.random().between(-200, 200)};
            stage.spawn({.at = to_vec(at), .picture = picture});
        }
        boat = stage.spawn({.picture = Picture(Image({9, 5}, rgb(0xe0524d)))}).id();
        stage.camera().follow(boat);
    }

    void tick(Context& ctx) {
        stage[boat].set_velocity(Vec2{4, 0} + to_vec(ctx.input().direction()) * 12);
        stage.tick(ctx);
    }

    void draw(Canvas& canvas, double slice) const {
        stage.draw(canvas, slice);
        Canvas fine = canvas.detailed(); // 320x180
        fine.fill_rect({0, 0, 320, 15}, black.with_alpha(140));
        fine.text({4, 2}, fmt::format("Log: {:.1f} px east", stage[boat].position().x));
    }
};

int main(int argc, char** argv) {
    return run<Drift>({.title = "Smooth",
                       .size = {160, 90},
                       .background = rgb(0x2f6690),
                       .smooth_scrolling = true,
                       .detail = 2},
                      argc, argv);
}
