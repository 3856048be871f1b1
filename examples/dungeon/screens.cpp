#include "keep.hpp"

namespace keep {
namespace {

void open_options(Context& ctx) {
    scenes(ctx).push<Options>(theme, Options::Rows{{translatable("Up"), "up"},
                                                   {translatable("Down"), "down"},
                                                   {translatable("Left"), "left"},
                                                   {translatable("Right"), "right"},
                                                   {translatable("Sword, talk"), "action"},
                                                   {translatable("Jump"), "jump"},
                                                   {translatable("Bag"), "bag"},
                                                   {translatable("Player 2 up"), "up", 1},
                                                   {translatable("Player 2 down"), "down", 1},
                                                   {translatable("Player 2 left"), "left", 1},
                                                   {translatable("Player 2 right"), "right", 1},
                                                   {translatable("Player 2 sword"), "action", 1},
                                                   {translatable("Player 2 jump"), "jump", 1},
                                                   {translatable("Player 2 bag"), "bag", 1}});
}

// Online, a shared tick's `quit` would end everybody's game.
void quit(Context& ctx) { ctx.is_online() ? open_local<Leaving>(ctx) : ctx.quit(); }

void headline(Canvas& canvas, int y, const Text& words, Color color) {
    canvas.text({160, y}, words.plain(),
                {.color = color, .align = Align::center, .scale = 3, .shadow = ink});
}

} // namespace

Title::Title(Context& ctx) : backdrop(ctx.assets().map("keep.ldtk", "Gate")) {
    backdrop.spawn_objects(ctx);
    backdrop.camera().look_at({160, 88});
    ctx.play_music("night.ogg");
    ctx.set_first_pad_player(0);
    ctx.slots().close();
    adopt_old_save(ctx);
}

void Title::tick(Context& ctx) {
    backdrop.tick(ctx);
    menu.begin(ctx);
    if (menu.button(ctx, ctx.tr("Play"))) scenes(ctx).push<Slots>();
    if (menu.button(ctx, ctx.tr("Options"))) open_options(ctx);
    if (menu.button(ctx, ctx.tr("Quit"))) quit(ctx);
}

void Title::draw(Canvas& canvas, const Context& ctx, double slice) const {
    backdrop.draw(canvas, slice);
    if (!Scenes::is_on_top()) return;
    headline(canvas, 10, ctx.tr("The Keep"), cream);
    menu.draw(canvas);
}

void Pause::tick(Context& ctx) {
    menu.begin(ctx, ctx.tr("Paused"));
    if (menu.button(ctx, ctx.tr("Resume")) || menu.cancelled()) scenes(ctx).pop();
    if (menu.button(ctx, ctx.tr("Options"))) open_options(ctx);
    if (ctx.is_online()) { // where the title would end the friend's quest too
        if (menu.button(ctx, ctx.tr("Quit"))) quit(ctx);
    } else if (menu.button(ctx, ctx.tr("Title screen"))) {
        scenes(ctx).go<Title>();
    }
}

void Pause::draw(Canvas& canvas) const {
    canvas.fill_rect(canvas.visible(), ink.with_alpha(120));
    menu.draw(canvas);
}

void Leaving::tick(Context& ctx) {
    Ui ui = screen.begin(ctx);
    ui.title(ctx.tr("Leave this game?"));
    if (ui.button(ctx.tr("Quit"))) ctx.quit();
    if (ui.button(ctx.tr("Back")) || ui.cancelled()) scenes(ctx).pop();
}

Ending::Ending(Context& ctx, bool crowned, bool two) : won(crowned), for_two(two) {
    ctx.play_music("night.ogg", 3);
    if (!won) return;
    ctx.play("fanfare.wav", {.priority = true});
    ctx.saves().set("$crowned", true);
    update_summary(ctx);
}

void Ending::tick(Context& ctx) {
    menu.begin(ctx);
    if (!won && menu.button(ctx, ctx.tr("Try again"))) scenes(ctx).go<Quest>(for_two);
    if (menu.button(ctx, ctx.tr("Title screen"))) scenes(ctx).go<Title>();
}

void Ending::draw(Canvas& canvas, const Context& ctx) const {
    canvas.fill_rect(canvas.visible(), ink.with_alpha(170));
    headline(canvas, 34, ctx.tr(won ? "Crowned!" : "Slimed"), won ? gold : red);
    const Text words = won ? ctx.tr("The show can go on. Bravo, {0}!", ctx.saves().get("$name", ""))
                           : ctx.tr("What you opened stays open.");
    canvas.text({160, 78}, words.plain(), {.color = cream, .align = Align::center, .shadow = ink});
    menu.draw(canvas);
}

} // namespace keep
