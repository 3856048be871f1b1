// Tabs over a name field, settings, and a shop with 10,000 things. `--large` gives them a skin.
#include <troupe/troupe.hpp>

using namespace troupe;

// A game would load this: `Skin::of(*ctx.assets().sprite("skin.aseprite"), "button")`.
Skin bevel(Color fill, Color edge) {
    Image image({6, 6});
    Canvas canvas(image);
    for (const Area area : {Area{1, 0, 4, 6}, Area{0, 1, 6, 4}}) canvas.fill_rect(area, edge);
    canvas.fill_rect({1, 1, 4, 3}, fill);
    return {Picture(image)};
}

struct Widgets {
    Interface screen{{.window = {.width = 150}}};
    std::string name = "Zoé";
    int tab = 0, calling = 0, age = 24, gold = 50;
    bool hints = true;
    TROUPE_FIELDS(screen, name, tab, calling, age, gold, hints)

    explicit Widgets(Context& ctx) {
        if (!ctx.flag<bool>("large")) return;
        screen.set_theme({.scale = 2,
                          .panel_skin = bevel(rgb(0x3a2a22), rgb(0xb9824f)),
                          .button_skin = bevel(rgb(0x5c4030), rgb(0x241812)),
                          .focus_skin = bevel(rgb(0x7a5438), rgb(0xffd166))});
    }

    void tick(Context& ctx) {
        Ui ui = screen.begin(ctx);
        ui.tabs(tab, {"Hero", "Shop"});
        if (tab == 0) {
            ui.field("Name", name, 12);
            ui.choice("Calling", calling, {"Knight", "Thief", "Beekeeper"});
            ui.slider("Age", age, 16, 80);
            ui.toggle("Hints", hints);
            return;
        }
        ui.bar(markup("[color=gold]{0}[/color] gold", gold), gold / 50.0);
        ui.list(10'000,
                [&](int i) {
                    const int price = 5 + i % 7 * 6;
                    const Text thing = markup("Map no. {0}", i + 1);
                    if (ui.button(thing, {.detail = std::to_string(price),
                                          .tooltip = price > gold ? "You cannot afford it."
                                                                  : "It may lead to treasure.",
                                          .disabled = price > gold,
                                          .question = markup("Buy {0}?", thing)}))
                        gold -= price;
                },
                {.rows = 6});
    }

    void draw(Canvas& canvas) const { screen.draw(canvas); }
};

int main(int argc, char** argv) {
    return run<Widgets>({.title = "Widgets",
                         .background = rgb(0x2b2848),
                         .flags = {{"large", false, "A skin, at twice the size"}}},
                        argc, argv);
}
