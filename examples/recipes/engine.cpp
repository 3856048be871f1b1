// Live sound: an engine whose pitch follows its speed, and a beacon that fades as it is left
// behind.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Engine {
    Stage stage;
    ActorId car;
    double speed = 0;
    TROUPE_FIELDS(stage, car, speed)

    explicit Engine(Context& /*ctx*/) {
        car = stage.spawn({.at = {0, 60}, .picture = Picture(Image({14, 6}, rgb(0xef476f)))}).id();
        stage.camera().follow(car);
        for (int x = -400; x <= 400; x += 20)
            stage.spawn({.at = {1.0 * x, 68}, .picture = Picture(Image({10, 1}, white))});

        const Actor beacon =
            stage.spawn({.at = {0, 40}, .picture = Picture(Image({4, 14}, rgb(0xffd166)))});
        beacon.hooks().update = [](Actor self, Context& ctx) {
            self.loop_sound(ctx, "beacon.wav", {.range = 200});
        };
    }

    void tick(Context& ctx) {
        speed += (ctx.input().direction().x * 120 - speed) * 0.03;
        stage[car].set_velocity({speed, 0});
        // Say in each tick what should be sounding. There is nothing to start or to stop.
        if (std::abs(speed) > 5) ctx.loop("engine.wav", {.pitch = 1 + std::abs(speed) / 80});
        stage.tick(ctx);
    }

    void draw(Canvas& canvas, double slice) const {
        stage.draw(canvas, slice);
        canvas.text({80, 6}, "Drive left and right", {.align = Align::center});
    }
};

int main(int argc, char** argv) {
    return run<Engine>({.title = "Engine", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                       argv);
}
