// Three save slots. Choose one, dig with X, and go back with Escape.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Title {
    Menu menu{{.title = "Choose a mine"}};
    TROUPE_FIELDS(menu)

    void tick(Context& ctx);
    void draw(Canvas& canvas) const { menu.draw(canvas); }
};

struct Mine {
    static void tick(Context& ctx) {
        if (ctx.input().pressed("back")) scenes(ctx).go<Title>();
        if (!ctx.input().pressed("action")) return;
        const int depth = ctx.saves().get("depth", 0) + 1; // of the open slot
        ctx.saves().set("depth", depth);
        ctx.slots().set_summary(fmt::format("{} m deep", depth));
    }
    static void draw(Canvas& canvas, const Context& ctx) {
        canvas.fill_rect({0, 20, 160, 70}, rgb(0x8a5a3c));
        canvas.fill_rect({74, 20, 12, 4 * ctx.saves().get("depth", 0)}, rgb(0x2b2848));
    }
};

void Title::tick(Context& ctx) {
    menu.begin(ctx);
    for (const std::string name : {"1", "2", "3"}) {
        const SlotInfo slot = ctx.slots().info(name);
        const bool is_usable = slot.state == SlotState::whole || slot.state == SlotState::empty;
        const std::string about = is_usable ? slot.summary("new") : "cannot be read";
        if (menu.button(ctx, fmt::format("{}: {}", name, about)) && is_usable) {
            ctx.slots().open(name);
            scenes(ctx).go<Mine>();
        }
    }
}

int main(int argc, char** argv) {
    return run<ScenesFrom<Title>>({.title = "Mines", .size = {160, 90}}, argc, argv);
}
