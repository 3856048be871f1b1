#include "keep.hpp"

namespace keep {
namespace {

void draw_status(Canvas& canvas, const Context& ctx, int hearts) {
    for (int heart = 0; heart < full_hearts; ++heart) {
        canvas.text({5 + 9 * heart, 3}, "♥",
                    {.color = heart < hearts ? red : rgb(0x5b5684), .shadow = ink});
    }
    canvas.draw(ctx.assets().picture("coin.png"), {64, 4});
    canvas.text({74, 3}, std::to_string(ctx.saves().get("$coins", 0)),
                {.color = cream, .shadow = ink});
    for (int key = 0; key < ctx.saves().get("keys", 0); ++key)
        canvas.draw(ctx.assets().picture("key.aseprite"), {96 + 12 * key, 3});
}

} // namespace

void Quest::tick_hud(Context& ctx) {
    const Input input = ctx.input();
    const bool lost_pad = input.lost_pad(0) || input.lost_pad(1);
    bool pauses = either_pressed(ctx, "start") || either_pressed(ctx, "back") || lost_pad;
    bool opens_bag = either_pressed(ctx, "bag");
    Ui ui = hud.begin(ctx);
    ui.row([&] {
        opens_bag |= ui.button(ctx.tr("Bag"), {.picture = ctx.assets().picture("bag.png")});
        pauses |= ui.button("II");
    });
    if (pauses) return scenes(ctx).push<Pause>();
    if (opens_bag) return scenes(ctx).push<Bag>();

    // A click on a talker saves the walk.
    for (const int player : {0, 1}) {
        if (!input.pressed("click", player) || hud.has_pointer()) continue;
        const Vec2 pointed = rooms.stage().to_world(input.mouse(player), ctx.size());
        for (const Actor talker : rooms.stage().tagged("talker")) {
            if (length(talker.box().center() - pointed) < 18) return use_thing(talker, ctx);
        }
    }
}

// An `[action]` is drawn as the key or button that its player has for it now.
Text Quest::hint(const Context& ctx) const {
    if (!rooms.hero(1) && ctx.is_online() && ctx.local_player() == 1)
        return ctx.tr("Player 2: press [action=action player=1/]");
    for (const int player : {0, 1}) {
        if (!rooms.hero(player) || (ctx.is_online() && ctx.local_player() != player)) continue;
        const auto thing = thing_before(rooms.stage()[rooms.hero(player)]);
        if (!thing) continue;
        return thing->properties().flag("talks")
                   ? ctx.tr("[action=action player={0}/] Talk", player)
                   : ctx.tr("[action=action player={0}/] Open", player);
    }
    if (rooms.room().name != "Gate") return {};
    if (!ctx.saves().has("$met")) return ctx.tr("Go to the owl, and talk with [action=action/]");
    if (rooms.hero(1) || ctx.is_online() || ctx.input().uses_touch()) return {};
    if (pad_is_free) return ctx.tr("Player 2: press [action=action player=1/] or [action=join/]");
    return ctx.tr("Player 2: press [action=action player=1/]");
}

void Quest::draw(Canvas& canvas, const Context& ctx, double slice) const {
    rooms.draw(canvas, slice);
    draw_status(canvas, ctx, hearts);
    hud.draw(canvas);
    const Text words = hint(ctx);
    if (words.empty() || !Scenes::is_on_top()) return;
    // On a plate, since the line of a split screen passes behind it.
    const RichText line(ctx, words, {.color = cream, .align = Align::center});
    const int half = line.size().width / 2 + 5;
    canvas.fill_rect({160 - half, 163, 2 * half, 15}, ink);
    line.draw(canvas, {160, 165});
}

} // namespace keep
