// Darkness with a lantern: draw into an image of your own, and erase holes in it.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Lantern {
    Point at{80, 45};
    TROUPE_FIELDS(at)

    void tick(Context& ctx) { at = at + ctx.input().direction(); }

    void draw(Canvas& canvas) const {
        for (int cell = 0; cell < 16 * 9; ++cell) {
            const Point place{cell % 16, cell / 16};
            canvas.fill_rect({place.x * 10, place.y * 10, 10, 10},
                             (place.x + place.y) % 2 == 0 ? rgb(0x62b548) : rgb(0x4a9a44));
        }
        canvas.text({80, 18}, "Who goes there?", {.align = Align::center, .shadow = black});
        canvas.fill_circle(at, 3, rgb(0xffd166));

        // Each ring takes away half of what darkness is left.
        Image night(canvas.size(), rgb(0x14121f).with_alpha(240));
        for (const int radius : {40, 32, 24})
            Canvas(night).fill_circle(at, radius, white.with_alpha(128), Blend::erase);
        canvas.draw(night, {});
    }
};

int main(int argc, char** argv) {
    return run<Lantern>({.title = "Lantern", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                        argv);
}
