#include "keep.hpp"

namespace keep {
namespace {

void open_options(Context& ctx) {
    Options::Rows rows;
    for (const int player : {0, 1}) {
        for (const auto& [label, action] : {std::pair("up", "up"),
                                            {"down", "down"},
                                            {"left", "left"},
                                            {"right", "right"},
                                            {"sword", "action"},
                                            {"jump", "jump"}})
            rows.push_back({fmt::format("Player {} {}", player + 1, label), action, player});
    }
    scenes(ctx).push<Options>(theme, rows);
}

void headline(Canvas& canvas, int y, std::string_view words, Color color) {
    canvas.text({160, y}, words,
                {.color = color, .align = Align::center, .scale = 3, .shadow = ink});
}

} // namespace

Title::Title(Context& ctx) : backdrop(ctx.assets().map("keep.ldtk", "Gate")) {
    backdrop.spawn_objects(ctx);
    backdrop.camera().look_at({160, 88});
    ctx.play_music("night.ogg");
}

void Title::tick(Context& ctx) {
    backdrop.tick(ctx);
    menu.begin(ctx);
    if (ctx.saves().has("room") && menu.button(ctx, "Continue")) scenes(ctx).go<Quest>();
    if (menu.button(ctx, "New game")) {
        ctx.saves().clear();
        scenes(ctx).go<Quest>();
    }
    if (menu.button(ctx, "Options")) open_options(ctx);
    if (menu.button(ctx, "Quit")) ctx.quit();
}

void Title::draw(Canvas& canvas, double slice) const {
    backdrop.draw(canvas, slice);
    headline(canvas, 52, "The Keep", cream);
    menu.draw(canvas);
}

void Pause::tick(Context& ctx) {
    menu.begin(ctx);
    if (menu.button(ctx, "Resume") || menu.cancelled()) scenes(ctx).pop();
    if (menu.button(ctx, "Options")) open_options(ctx);
    if (menu.button(ctx, "Title screen")) scenes(ctx).go<Title>();
}

void Pause::draw(Canvas& canvas) const {
    canvas.fill_rect(canvas.visible(), ink.with_alpha(120));
    menu.draw(canvas);
}

Ending::Ending(Context& ctx, bool crowned) : won(crowned) {
    ctx.play_music("night.ogg", 3);
    if (!won) return;
    ctx.play("fanfare.wav", {.priority = true});
    ctx.saves().clear();
}

void Ending::tick(Context& ctx) {
    menu.begin(ctx);
    if (!won && menu.button(ctx, "Try again")) scenes(ctx).go<Quest>();
    if (menu.button(ctx, "Title screen")) scenes(ctx).go<Title>();
}

void Ending::draw(Canvas& canvas) const {
    canvas.fill_rect(canvas.visible(), ink.with_alpha(170));
    headline(canvas, 34, won ? "Crowned!" : "Slimed", won ? gold : red);
    canvas.text({160, 78}, won ? "The show can go on." : "What you opened stays open.",
                {.color = cream, .align = Align::center, .shadow = ink});
    menu.draw(canvas);
}

} // namespace keep
