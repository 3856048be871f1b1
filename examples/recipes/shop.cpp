// A shop whose stock is a spreadsheet, shop/items.csv. Up and down choose, and X buys.
#include <troupe/troupe.hpp>

using namespace troupe;

// Each field is filled from the column of its name.
struct Item {
    std::string name;
    int price = 0;
    double weight = 0;
    TROUPE_FIELDS(name, price, weight)
};

struct Shop {
    int gold = 50;
    double load = 0;
    int chosen = 0;
    TROUPE_FIELDS(gold, load, chosen)

    // The file is read once, and again whenever it is saved.
    void tick(Context& ctx) {
        const std::vector<Item>& items = ctx.assets().table<Item>("items.csv");
        if (items.empty()) return;
        chosen += int{ctx.input().pressed("down")} - int{ctx.input().pressed("up")};
        chosen = std::clamp(chosen, 0, static_cast<int>(items.size()) - 1);
        const Item& item = items.at(chosen);
        if (!ctx.input().pressed("action") || item.price > gold) return;
        gold -= item.price;
        load += item.weight;
    }

    void draw(Canvas& canvas, const Context& ctx) const {
        canvas.text({12, 6}, fmt::format("{} gold, {:.2f} kg", gold, load));
        canvas.fill_rect({8, 25 + 14 * chosen, 144, 13}, rgb(0x4b4878));
        for (int y = 26; const Item& item : ctx.assets().table<Item>("items.csv")) {
            const Color color = item.price <= gold ? rgb(0xffd166) : rgb(0x8a86a8);
            canvas.text({12, y}, item.name, {.color = color});
            canvas.text({148, y}, std::to_string(item.price),
                        {.color = color, .align = Align::right});
            y += 14;
        }
    }
};

int main(int argc, char** argv) {
    return run<Shop>({.title = "Shop", .size = {160, 90}, .background = rgb(0x2b2848)}, argc, argv);
}
