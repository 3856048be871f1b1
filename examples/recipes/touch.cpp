// Touch controls that the game names and places, and hints that show them. Export it for the web
// and open it on a phone.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Boat {
    int x = 104;
    int horns = 0;

    // A phone gets a stick and two buttons, because these are what the tick asks about.
    void tick(Context& ctx) {
        const Input input = ctx.input();
        x += input.direction().x * (input.held("full_steam") ? 3 : 1);
        if (input.pressed("action")) ++horns;
    }

    void draw(Canvas& canvas) const {
        canvas.fill_rect({0, 60, 208, 57}, rgb(0x2f74d6));
        canvas.fill_rect({x - 14, 54, 28, 8}, rgb(0xfff8ec));
        canvas.fill_rect({x - 3, 44, 6, 10}, horns % 2 == 1 ? rgb(0xffd166) : rgb(0xd6403a));

        const Area hints{0, 98, 208, 19};
        keep_clear(hints);
        canvas.fill_rect(hints, rgb(0x1f1b2e));
        int left = 8;
        for (const char* action : {"left", "right", "action", "full_steam"}) {
            const Picture button = prompt(action).picture;
            canvas.draw(button, {left, 102});
            left += button.size().width + 6;
        }
    }
};

int main(int argc, char** argv) {
    return run<Boat>({.title = "Touch",
                      .size = {208, 117},
                      .background = rgb(0x2b2848),
                      .controls = ControlMap().bind("full_steam", {Key::left_shift, Pad::y}),
                      .id = "troupe-touch",
                      .touch = {{.action = "action", .label = "Horn", .size = 1.25},
                                {.action = "full_steam", .at = Vec2{1, 0.4}}}},
                     argc, argv);
}
