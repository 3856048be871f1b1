// Effects: a moon that blooms, and a lake that mirrors it in waves. Hold jump for four shades.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Lake {
    int ticks = 0;
    bool retro = false;
    effects::ColorTable greens =
        effects::ColorTable::nearest({rgb(0x0f380f), rgb(0x306230), rgb(0x8bac0f), rgb(0xcadc9f)});
    TROUPE_FIELDS(ticks, retro)

    void tick(Context& ctx) {
        ++ticks;
        retro = ctx.input().held("jump");
    }

    // Above the shore with 1, and upside down below it with -1.
    static void view(Canvas canvas, int up) {
        const auto at = [&](int x, int height) { return Point{x, 54 - up * height}; };
        canvas.apply([](std::span<Pixel> row, Point place) { // a function of each row
            const int band = std::abs(2 * place.y - 107) / 12;
            std::ranges::fill(row, to_pixel(rgb(0xa85878 - 0x100700 * band)));
        });
        canvas.fill_circle(at(104, 24), 8, rgb(0xfff4d0));
        for (int i = 1; i < 14; ++i) canvas.dot(at(i * i * 37 % 160, 24 + i * 11 % 29), white);
        canvas.fill_polygon(std::array{at(-20, 0), at(30, 30), at(52, 14), at(64, 20), at(100, 0),
                                       at(146, 18), at(180, 0)},
                            rgb(0x241c44));
        for (const int x : {26, 33, 44, 139})
            canvas.fill_rect({x, at(x, 4).y, 2, 2}, rgb(0xffc060));
    }

    void draw(Canvas& canvas) const {
        const Area water{0, 54, 160, 36};
        view(canvas.clipped({0, 0, 160, 54}), 1);
        view(canvas.clipped(water), -1);
        canvas.apply(effects::Wave{.phase = ticks / 60.0, .amplitude = 2, .length = 7}, water);
        canvas.fill_rect(water, rgb(0x284890).with_alpha(80));
        canvas.apply(effects::Bloom{.threshold = 0.65, .radius = 15, .strength = 0.9});
        if (retro) canvas.apply(greens);
    }
};

int main(int argc, char** argv) {
    return run<Lake>({.title = "Lake", .size = {160, 90}}, argc, argv);
}
