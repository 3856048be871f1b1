// A farm that is saved as one struct. Left and right choose a plot, and X waters it.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Plot {
    int water = 0;
    TROUPE_FIELDS(water)
};

// A later version can add, drop and reorder fields, and still read this one's saves.
struct Farm {
    std::vector<Plot> plots = std::vector<Plot>(6);
    int chosen = 0;
    TROUPE_FIELDS(plots, chosen)
};

struct Garden {
    Farm farm;
    TROUPE_FIELDS(farm)

    explicit Garden(Context& ctx) : farm(ctx.saves().get("farm", Farm{})) {}

    void tick(Context& ctx) {
        const Input input = ctx.input();
        if (input.pressed("right")) farm.chosen = (farm.chosen + 1) % 6;
        if (input.pressed("left")) farm.chosen = (farm.chosen + 5) % 6;
        if (!input.pressed("action")) return;
        ++farm.plots.at(farm.chosen).water;
        ctx.saves().set("farm", farm);
    }

    void draw(Canvas& canvas) const {
        for (int i = 0; i < 6; ++i) {
            const int height = 2 + 12 * std::min(farm.plots.at(i).water, 4);
            canvas.fill_rect({19 + 24 * i, 70 - height, 2, height}, rgb(0x62b548));
            canvas.fill_circle({20 + 24 * i, 68 - height}, height / 10, rgb(0xffd166));
            canvas.fill_rect({10 + 24 * i, 70, 20, 8}, i == farm.chosen ? white : rgb(0x8a5a3c));
        }
    }
};

int main(int argc, char** argv) {
    return run<Garden>({.title = "Garden", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                       argv);
}
