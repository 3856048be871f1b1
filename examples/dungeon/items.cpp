#include "keep.hpp"

namespace keep {
namespace {

const std::vector<Item>& all_items(Context& ctx) {
    return ctx.assets().table<Item>(translatable_table("items.csv", "name", "about"));
}

Item item_called(Context& ctx, const std::string& id) {
    const std::vector<Item>& items = all_items(ctx);
    const auto found = std::ranges::find(items, id, &Item::id);
    return found != items.end() ? *found : Item{};
}

Picture picture_of(Context& ctx, const Item& item) {
    return item.id.empty() ? Picture() : ctx.assets().picture("items/" + item.id + ".png");
}

Belongings saved_bag(Context& ctx) { return ctx.saves().get("bag", Belongings{}); }

void use(Context& ctx, Belongings& bag, int place) {
    const Item item = item_called(ctx, bag.at(place));
    Quest& quest = *scenes(ctx).find<Quest>();
    if (item.heals == 0) {
        std::swap(bag.at(place), bag.front());
    } else if (quest.hearts < full_hearts) {
        quest.heal(ctx, item.heals);
        bag.at(place).clear();
    }
}

} // namespace

Item worn(Context& ctx) { return item_called(ctx, saved_bag(ctx).front()); }

bool put_in_bag(Context& ctx, const std::string& id) {
    Belongings bag = saved_bag(ctx);
    const auto place = std::find(bag.begin() + 1, bag.end(), "");
    if (place == bag.end()) return false;
    *place = id;
    ctx.saves().set("bag", bag);
    return true;
}

void Bag::tick(Context& ctx) {
    Belongings bag = saved_bag(ctx);
    Text note = ctx.tr("Choose a thing to move it, and choose it twice to use it.");
    Ui ui = screen.begin(ctx);
    if (const auto drop = ui.dropped()) std::swap(bag.at(drop->from), bag.at(drop->to));

    const auto slot = [&](int place) {
        const Item item = item_called(ctx, bag.at(place));
        const WidgetDef def{.picture = picture_of(ctx, item), .focus = place == 1};
        if (ui.slot(place, def)) use(ctx, bag, place);
        if (ui.focused() && !item.id.empty())
            note = markup("[color=accent]{0}[/color]\n{1}", ctx.tr(item.name), ctx.tr(item.about));
    };
    ui.title(ctx.tr("Bag"));
    ui.row([&] {
        ui.column([&] {
            slot(0);
            ui.label(ctx.tr("Worn"), {.align = Align::center, .color = theme.dim});
        });
        ui.grid(4, [&] {
            for (int place = 1; place < std::ssize(bag); ++place) slot(place);
        });
    });
    ui.label(note, {.size = {0, 26}, .align = Align::center});
    if (ui.button(ctx.tr("Close")) || ui.cancelled() || either_pressed(ctx, "bag"))
        scenes(ctx).pop();
    if (bag != saved_bag(ctx)) ctx.saves().set("bag", bag);
}

void Shop::tick(Context& ctx) {
    const int purse = ctx.saves().get("$coins", 0);
    const Belongings bag = saved_bag(ctx);
    const bool is_full = std::count(bag.begin() + 1, bag.end(), "") == 0;
    Text note = ctx.tr("Come again!");

    Ui ui = screen.begin(ctx);
    ui.title(ctx.tr("The magpie's stall"));
    ui.label(ctx.tr_plural("You have {0} coin.", "You have {0} coins.", purse),
             {.align = Align::center, .color = theme.dim});
    for (const Item& item : all_items(ctx)) {
        const WidgetDef def{.picture = picture_of(ctx, item),
                            .detail = markup("{0} [picture=coin.png/]", item.price),
                            .disabled = item.price > purse || is_full};
        if (ui.button(ctx.tr(item.name), def) && put_in_bag(ctx, item.id))
            add_to_save(ctx, "$coins", -item.price);
        if (ui.focused()) note = ctx.tr(item.about);
    }
    ui.label(is_full ? ctx.tr("Your bag is full.") : note, {.align = Align::center});
    if (ui.button(ctx.tr("Close")) || ui.cancelled()) scenes(ctx).pop();
}

} // namespace keep
