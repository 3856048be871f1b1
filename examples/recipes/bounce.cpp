// Balls that bounce: actors with no files, a force, and a collide hook.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Bounce {
    Stage stage;
    TROUPE_FIELDS(stage)

    explicit Bounce(Context& ctx) {
        stage.world().add_force(Gravity{.pull = {0, 200}});
        Image image({9, 9});
        Canvas(image).fill_circle({4, 4}, 4, white);
        const Picture picture(image);

        for (int i = 0; i < 12; ++i) {
            const Actor ball = stage.spawn({.at = {6.0 + 12 * i, 4.0 + 3 * i}, .picture = picture});
            ball.look().tint = i % 2 == 0 ? rgb(0xffd166) : rgb(0x3fb8a8);
            ball.set_velocity({ctx.random().real(-60, 60), 0});
            ball.set_confines(Rect{0, 0, 160, 90});
            // A hook is a plain function. This one is told of each thing that the ball meets.
            ball.hooks().collide = [](Actor self, Context&, const Contact& contact) {
                self.bounce(contact);
            };
        }
    }

    void tick(Context& ctx) { stage.tick(ctx); }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Bounce>({.title = "Bounce", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                       argv);
}
