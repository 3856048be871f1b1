// A bag and a hand to drag things between. With keys or a pad: pick up, move, put down.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Thing {
    std::string name{};
    Color color{};
    int count = 0;
    TROUPE_FIELDS(name, color, count)
};

struct Inventory {
    Interface screen;
    // The first is the hand.
    std::array<Thing, 11> things{
        {{}, {"Ruby", rgb(0xff5a5a), 1}, {"Peas", rgb(0x6fdc6a), 12}, {"Pearl", rgb(0xfff8ec), 3}}};
    TROUPE_FIELDS(screen, things)

    void slot(Ui& ui, int number) {
        Thing& thing = things.at(number);
        WidgetDef def;
        if (thing.count > 0) def = {.tooltip = thing.name, .custom = number};
        if (thing.count > 1) def.detail = std::to_string(thing.count);
        if (ui.slot(number, def)) --thing.count; // put down where it was: it is used
    }

    void tick(Context& ctx) {
        Ui ui = screen.begin(ctx);
        if (const auto drop = ui.dropped()) std::swap(things.at(drop->from), things.at(drop->to));
        ui.title("Bag");
        ui.row(
            [&] {
                slot(ui, 0);
                ui.grid(5,
                        [&] {
                            for (int number = 1; number < 11; ++number) slot(ui, number);
                        },
                        {.gap = 1});
            },
            {.gap = 8});
    }

    // A slot can simply be given a `picture`. These are drawn by the game instead.
    void draw(Canvas& canvas) const {
        screen.draw(canvas, [&](Canvas& cell, const CustomCell& what) {
            cell.fill_circle({what.size.width / 2 - 1, what.size.height / 2 - 1}, 5,
                             things.at(what.number).color);
        });
    }
};

int main(int argc, char** argv) {
    return run<Inventory>({.title = "Inventory", .size = {160, 90}, .background = rgb(0x2b2848)},
                          argc, argv);
}
