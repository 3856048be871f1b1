#include "showtime.hpp"

namespace showtime {
namespace {

const Theme theme{.move_sound = "blip.wav", .choose_sound = "choose.wav"};

void open_options(Context& ctx) {
    scenes(ctx).push<Options>(theme, Options::Rows{{"Left", "left"},
                                                   {"Right", "right"},
                                                   {"Up", "up"},
                                                   {"Down", "down"},
                                                   {"Jump", "jump"},
                                                   {"Pause", "start"}});
}

void headline(Canvas& canvas, int y, std::string_view words, Color color) {
    canvas.text({160, y}, words,
                {.color = color, .align = Align::center, .scale = 3, .shadow = ink});
}

Tour saved_tour(Context& ctx) {
    return {.level = ctx.saves().get("level", 0), .coins = ctx.saves().get("coins", 0)};
}

void erase_tour(Context& ctx) {
    ctx.saves().erase("level");
    ctx.saves().erase("coins");
}

void begin_tour(Context& ctx, int level) {
    erase_tour(ctx);
    scenes(ctx).go<Level>(Tour{.level = level});
}

} // namespace

Title::Title(Context& ctx)
    : backdrop(ctx.assets().map("meadow.tmx")), menu({.theme = theme, .width = 96, .top = 72}) {
    backdrop.spawn_objects(ctx);
    raise_curtain(backdrop, ctx);
    const ActorId hero = backdrop.named("hero");
    backdrop.control(hero, {});
    backdrop[hero].set("cheering");
    ctx.play_music("waltz.ogg");
}

void Title::tick(Context& ctx) {
    backdrop.tick(ctx);
    Ui ui = menu.begin(ctx);
    const bool has_tour = ctx.saves().has("level");
    const bool has_won = ctx.saves().has("best");
    const WidgetDef asking{.question = has_tour ? "Erase your saved game?" : ""};
    if (has_tour && ui.button("Continue")) scenes(ctx).go<Level>(saved_tour(ctx));
    if (ui.button("New game", asking)) begin_tour(ctx, 0);
    if (has_won && ui.button("The Grotto", asking)) begin_tour(ctx, 3);
    in_options = ui.button("Options");
    if (in_options) open_options(ctx);
    if (ui.button("Quit")) ctx.quit();
}

void Title::draw(Canvas& canvas, double slice) const {
    backdrop.draw(canvas, slice);
    if (in_options) return;
    headline(canvas, 24, "Showtime", cream);
    menu.draw(canvas);
}

Pause::Pause(Tour so_far) : tour(so_far), menu({.title = "Paused", .theme = theme}) {}

void Pause::tick(Context& ctx) {
    menu.begin(ctx);
    if (menu.button(ctx, "Resume") || menu.cancelled()) scenes(ctx).pop();
    if (menu.button(ctx, "Restart level")) scenes(ctx).go<Level>(tour);
    if (menu.button(ctx, "Options")) open_options(ctx);
    if (menu.button(ctx, "Title screen")) scenes(ctx).go<Title>();
}

void Pause::draw(Canvas& canvas) const {
    canvas.fill_rect(canvas.visible(), ink.with_alpha(120));
    menu.draw(canvas);
}

Ending::Ending(Context& ctx, Tour so_far) : tour(so_far), menu({.theme = theme, .top = 104}) {
    ctx.play_music("waltz.ogg", 2);
    if (tour.lives == 0) return;
    erase_tour(ctx);
    ctx.saves().set("best", std::max(ctx.saves().get("best", 0), tour.coins));
}

void Ending::tick(Context& ctx) {
    menu.begin(ctx);
    if (tour.lives == 0 && menu.button(ctx, "Try again"))
        scenes(ctx).go<Level>(
            Tour{.level = tour.level, .coins = tour.level > 0 ? saved_tour(ctx).coins : 0});
    if (menu.button(ctx, "Title screen")) scenes(ctx).go<Title>();

    constexpr std::array colors{red, cream, rgb(0x3fb8a8), rgb(0xa8dd5a)};
    confetti.tick(ctx.dt());
    if (tour.lives == 0) return;
    confetti.emit(ctx, {160, -4},
                  {.count = 2,
                   .color = colors.at(ctx.tick() % colors.size()),
                   .size = 3,
                   .area = {320, 0},
                   .gravity = {0, 50},
                   .ticks = 200});
}

void Ending::draw(Canvas& canvas, const Context& ctx) const {
    const bool won = tour.lives > 0;
    const int best = ctx.saves().get("best", 0);
    canvas.fill_rect(canvas.visible(), ink.with_alpha(150));
    confetti.draw(canvas);
    headline(canvas, 34, won ? "Bravo!" : "Curtains", won ? gold : red);
    canvas.text({160, 78}, fmt::format("{} coins     best show: {}", tour.coins, best),
                {.color = cream, .align = Align::center, .shadow = ink});
    menu.draw(canvas);
}

} // namespace showtime
