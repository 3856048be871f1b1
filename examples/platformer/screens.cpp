#include "showtime.hpp"

namespace showtime {
namespace {

const Theme theme{.move_sound = "blip.wav", .choose_sound = "choose.wav"};

void open_options(Context& ctx) {
    scenes(ctx).push<Options>(theme, Options::Rows{{"Left", "left"},
                                                   {"Right", "right"},
                                                   {"Drop", "down"},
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

} // namespace

Title::Title(Context& ctx)
    : backdrop_(ctx.assets().map("meadow.tmx")), menu_({.theme = theme, .width = 96, .top = 72}) {
    raise_curtain(backdrop_, ctx);
    const ActorId hero = backdrop_.named("hero");
    backdrop_.control(hero, {});
    backdrop_[hero].set("cheering");
    ctx.play_music("waltz.ogg");
}

void Title::tick(Context& ctx) {
    backdrop_.tick(ctx);
    menu_.begin(ctx);
    if (ctx.saves().has("level") && menu_.button(ctx, "Continue"))
        scenes(ctx).go<Level>(saved_tour(ctx));
    if (menu_.button(ctx, "New game")) scenes(ctx).go<Level>(Tour{});
    if (menu_.button(ctx, "Options")) open_options(ctx);
    if (menu_.button(ctx, "Quit")) ctx.quit();
}

void Title::draw(Canvas& canvas, double slice) const {
    backdrop_.draw(canvas, slice);
    headline(canvas, 24, "Showtime", cream);
    menu_.draw(canvas);
}

Pause::Pause(Tour tour) : tour_(tour), menu_({.title = "Paused", .theme = theme}) {}

void Pause::tick(Context& ctx) {
    menu_.begin(ctx);
    if (menu_.button(ctx, "Resume") || menu_.cancelled()) scenes(ctx).pop();
    if (menu_.button(ctx, "Restart level")) scenes(ctx).go<Level>(tour_);
    if (menu_.button(ctx, "Options")) open_options(ctx);
    if (menu_.button(ctx, "Title screen")) scenes(ctx).go<Title>();
}

void Pause::draw(Canvas& canvas) const {
    canvas.fill_rect(canvas.visible(), ink.with_alpha(120));
    menu_.draw(canvas);
}

Ending::Ending(Context& ctx, Tour tour) : tour_(tour), menu_({.theme = theme, .top = 104}) {
    ctx.play_music("waltz.ogg", 2);
    if (tour.lives == 0) return;
    const int best = std::max(ctx.saves().get("best", 0), tour.coins);
    ctx.saves().clear();
    ctx.saves().set("best", best);
}

void Ending::tick(Context& ctx) {
    menu_.begin(ctx);
    if (tour_.lives == 0 && menu_.button(ctx, "Try again"))
        scenes(ctx).go<Level>(
            Tour{.level = tour_.level, .coins = tour_.level > 0 ? saved_tour(ctx).coins : 0});
    if (menu_.button(ctx, "Title screen")) scenes(ctx).go<Title>();

    constexpr std::array colors{red, cream, rgb(0x3fb8a8), rgb(0xa8dd5a)};
    confetti_.tick(ctx.dt());
    if (tour_.lives == 0) return;
    confetti_.emit(ctx, {160, -4},
                   {.count = 2,
                    .color = colors.at(ctx.tick() % colors.size()),
                    .size = 3,
                    .area = {320, 0},
                    .gravity = {0, 50},
                    .ticks = 200});
}

void Ending::draw(Canvas& canvas, const Context& ctx) const {
    const bool won = tour_.lives > 0;
    const int best = ctx.saves().get("best", 0);
    canvas.fill_rect(canvas.visible(), ink.with_alpha(150));
    confetti_.draw(canvas);
    headline(canvas, 34, won ? "Bravo!" : "Curtains", won ? gold : red);
    canvas.text({160, 78}, fmt::format("{} coins     best show: {}", tour_.coins, best),
                {.color = cream, .align = Align::center, .shadow = ink});
    menu_.draw(canvas);
}

} // namespace showtime
