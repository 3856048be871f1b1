// The calls of `Ui` that ask for several widgets together.

#include "ui/interface/state.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

constexpr int max_list_items = 1'000'000;
constexpr int max_grid_columns = 1000;

detail::gui::Widget& add_group(detail::gui::WidgetTree& tree, detail::gui::WidgetKind kind,
                               const GroupDef& def, int columns = 1) {
    if (columns < 1 || columns > max_grid_columns)
        throw Error("a grid or a list has from 1 to 1,000 columns");
    detail::gui::Widget& group = tree.add(kind, def.key);
    group.text = group.detail = {};
    group.gap = std::clamp(def.gap, 0, 1000);
    group.size = {std::clamp(def.size.width, 0, 10'000), std::clamp(def.size.height, 0, 10'000)};
    group.grow = def.grow;
    group.columns = columns;
    return group;
}

void fill_group(detail::gui::WidgetTree& tree, Ui::Content content) {
    tree.open();
    content();
    tree.close();
}

/// Those in view, and those that the focus can go to next: the rows beside it and at the ends.
std::vector<int> items_to_ask(int count, const ListDef& def, const detail::gui::ScrollState& scroll,
                              const detail::gui::Metrics& metrics) {
    const int columns = scroll.columns > 0 ? scroll.columns : def.columns;
    const int pitch = scroll.widest_item > 0 ? scroll.pitch : metrics.line;
    const int rows = (count + columns - 1) / columns;
    const int shown = std::min(metrics.screen.height / pitch + 1, def.rows > 0 ? def.rows : rows);
    const int top = std::min(scroll.offset / std::max(scroll.pitch, 1), std::max(rows - shown, 0));
    std::vector<int> items;
    const auto add_rows = [&](int first, int last) {
        for (int i = std::max(first, 0) * columns; i < std::min((last + 1) * columns, count); ++i)
            items.push_back(i);
    };
    add_rows(0, 0);
    add_rows(top - 1, top + shown + 1);
    add_rows(rows - 1, rows - 1);
    for (const std::optional<int> item :
         {scroll.focused, scroll.wanted != def.focus ? def.focus : std::nullopt}) {
        if (item && *item < count) add_rows(*item / columns - 1, *item / columns + 1);
    }
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

} // namespace

void Ui::row(Content content, const GroupDef& def) {
    add_group(state_->tree(), detail::gui::WidgetKind::row, def);
    fill_group(state_->tree(), content);
}

void Ui::column(Content content, const GroupDef& def) {
    add_group(state_->tree(), detail::gui::WidgetKind::column, def);
    fill_group(state_->tree(), content);
}

void Ui::grid(int columns, Content content, const GroupDef& def) {
    add_group(state_->tree(), detail::gui::WidgetKind::grid, def, columns);
    fill_group(state_->tree(), content);
}

void Ui::panel(Content content, const GroupDef& def) {
    add_group(state_->tree(), detail::gui::WidgetKind::panel, def);
    fill_group(state_->tree(), content);
}

void Ui::window(const WindowPlace& def, Content content) {
    add_group(state_->tree(), detail::gui::WidgetKind::window, {}).window = def;
    fill_group(state_->tree(), content);
}

std::optional<int> Ui::list(int count, detail::Callback<int> item, const ListDef& def) {
    if (count < 0 || count > max_list_items) throw Error("a list has from 0 to 1,000,000 items");
    detail::gui::WidgetTree& tree = state_->tree();
    detail::gui::Widget& list =
        add_group(tree, detail::gui::WidgetKind::list,
                  {.gap = 1, .size = {def.width, 0}, .key = def.key}, def.columns);
    list.count = count;
    list.rows = std::clamp(def.rows, 0, 1000);
    detail::gui::ScrollState& scroll = state_->scrolls().edit(list.id);
    const std::vector<int> items = items_to_ask(count, def, scroll, state_->metrics());
    const bool is_sent = std::exchange(scroll.wanted, def.focus) != def.focus;

    const int actions = state_->actions();
    std::optional<int> has_focus;
    fill_group(tree, [&] {
        for (const int index : items) {
            const std::size_t first = tree.asked();
            add_group(tree, detail::gui::WidgetKind::item, {.key = index}).number = index;
            state_->set_focus_on_next(is_sent && def.focus == index);
            fill_group(tree, [&] { item(index); });
            if (tree.has_since(first, state_->focus().id())) has_focus = index;
            // The game may have sold that item, and so have fewer than `count` now.
            if (state_->actions() == actions) continue;
            tree.keep_rest_of_group();
            break;
        }
        state_->set_focus_on_next(false);
    });
    return has_focus;
}

} // namespace troupe
