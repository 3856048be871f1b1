#include "ui/interface/arranger.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail::gui {
namespace {

constexpr int list_gutter = 4; // for the mark
// With a million items, a list's height still fits in an int.
constexpr int max_pitch = 1000;

/// A widget on its way to a place.
struct Box {
    const Widget* widget = nullptr;
    Place* place = nullptr;
    std::span<Box*> children{};
    std::size_t child_count = 0;
    int index = 0;
    int paragraph = 0;
    Extent width{};
    Extent height{};
    bool begins_line = true;
};

using Boxes = std::span<Box* const>;

/// Hands out a total in proportion to weights, to the last pixel.
class Shares {
public:
    Shares(int total, int weights) : total_(total), weights_(weights) {}

    int take(int weight) {
        if (weight == 0) return 0;
        const auto share = static_cast<int>(std::int64_t{total_} * weight / weights_);
        total_ -= share;
        weights_ -= weight;
        return share;
    }

private:
    int total_;
    int weights_;
};

/// Each one after another, with gaps between.
Extent in_series(Extent first, Extent second, int gap) {
    return {first.natural + gap + second.natural, first.least + gap + second.least};
}

Extent largest(Boxes boxes, Extent Box::* extent) {
    Extent most;
    for (const Box* box : boxes)
        most = {std::max(most.natural, (box->*extent).natural),
                std::max(most.least, (box->*extent).least)};
    return most;
}

Extent widths_in_series(Boxes boxes, int gap) {
    Extent total{-gap, -gap};
    for (const Box* box : boxes) total = in_series(total, box->width, gap);
    return boxes.empty() ? Extent{} : total;
}

template <class Visit>
void for_each_line(const Box& group, Visit visit) {
    for (Boxes rest = group.children; !rest.empty();) {
        const auto next = std::find_if(rest.begin() + 1, rest.end(),
                                       [](const Box* box) { return box->begins_line; });
        visit(Boxes(rest.begin(), next));
        rest = Boxes(next, rest.end());
    }
}

/// Of all a group's lines.
Extent content_height(const Box& group) {
    const int gap = group.widget->gap;
    Extent total{-gap, -gap};
    for_each_line(group,
                  [&](Boxes line) { total = in_series(total, largest(line, &Box::height), gap); });
    return group.children.empty() ? Extent{} : total;
}

/// It gains nothing by being wider.
bool is_rigid(const Box* box) {
    const auto kind = box->widget->kind;
    if (kind == WidgetKind::grid || kind == WidgetKind::item)
        return !box->children.empty() && std::ranges::all_of(box->children, is_rigid);
    return kind == WidgetKind::slot || kind == WidgetKind::picture || kind == WidgetKind::space;
}

void set_across(Box& box, int x, int width) {
    const int used =
        box.widget->kind == WidgetKind::slot ? std::min(width, box.width.natural) : width;
    box.place->area.x = x + (width - used) / 2;
    box.place->area.width = std::max(used, 0);
}

void spread_line(Boxes line, int x, int width, int gap) {
    const Extent total = widths_in_series(line, gap);
    const auto asks_to_grow = [](const Box* box) { return box->widget->grow; };
    const bool any_asks = std::ranges::any_of(line, asks_to_grow);
    const auto grows = [&](const Box* box) {
        return any_asks ? asks_to_grow(box) : !is_rigid(box);
    };
    const auto growing = static_cast<int>(std::ranges::count_if(line, grows));
    const int spare = std::max(width - total.natural, 0);
    Shares gains(spare, growing);
    Shares losses(std::max(total.natural - width, 0), total.natural - total.least);
    if (growing == 0) x += spare / 2;
    for (Box* box : line) {
        const int own = box->width.natural + gains.take(grows(box) ? 1 : 0) -
                        losses.take(box->width.natural - box->width.least);
        set_across(*box, x, std::min(own, width));
        x += own + gap;
    }
}

void spread_row(const Box& row, int x, int width) {
    const int gap = row.widget->gap;
    for (int used = width + 1; Box * box : row.children) {
        box->begins_line = used + gap + box->width.least > width;
        used = box->width.least + (box->begins_line ? 0 : used + gap);
    }
    for_each_line(row, [&](Boxes line) { spread_line(line, x, width, gap); });
}

/// For a grid or a list. Gives how many columns there was room for.
int spread_cells(const Box& group, int x, int width) {
    const int gap = group.widget->gap;
    const Extent cell = largest(group.children, &Box::width);
    const int columns =
        std::clamp((width + gap) / std::max(cell.least + gap, 1), 1, group.widget->columns);
    if (!group.children.empty() && std::ranges::all_of(group.children, is_rigid)) {
        const int used = std::min(columns * (cell.natural + gap) - gap, width);
        x += (width - used) / 2;
        width = used;
    }
    for (int position = 0; Box * box : group.children) {
        const int column =
            (box->widget->kind == WidgetKind::item ? box->widget->number : position++) % columns;
        const int left = (width + gap) * column / columns;
        box->begins_line = column == 0;
        set_across(*box, x + left, (width + gap) * (column + 1) / columns - gap - left);
    }
    return columns;
}

/// Widths come before heights, since text wraps. Each is measured from the leaves up, and then
/// shared out from the windows down.
class Arranger {
public:
    Arranger(std::span<const Widget> widgets, const Metrics& metrics, const Scrolls& scrolls)
        : metrics_(metrics), scrolls_(scrolls), places_(widgets.size()), boxes_(widgets.size()),
          children_(widgets.size()) {
        link(widgets);
        std::for_each(boxes_.rbegin(), boxes_.rend(), [&](Box& box) { measure_width(box); });
        for (Box& box : boxes_) place_across(box);
        std::for_each(boxes_.rbegin(), boxes_.rend(), [&](Box& box) { measure_height(box); });
        for (Box& box : boxes_) place_down(box);
    }

    std::vector<Place> take() { return std::move(places_); }

private:
    /// Null for a window, which lies by itself wherever it was asked for.
    Box* group_of(const Widget& widget) {
        return widget.kind == WidgetKind::window ? nullptr
                                                 : &boxes_[static_cast<std::size_t>(widget.parent)];
    }

    Size padding_of(const Widget& widget) const {
        if (widget.kind == WidgetKind::panel)
            return {metrics_.padding.width - 3, metrics_.padding.height - 3};
        if (widget.kind != WidgetKind::window) return {};
        return widget.window.framed ? metrics_.padding : Size{3, 3};
    }

    Area room_for(const WindowPlace& window) const {
        const int most = std::min(metrics_.screen.width, metrics_.screen.height) / 4;
        const int margin = std::clamp(metrics_.from_canvas(window.margin), 0, most);
        return shrunk(Area::of({}, metrics_.screen), {margin, margin});
    }

    void link(std::span<const Widget> widgets) {
        for (const Widget& widget : widgets) {
            if (Box* group = group_of(widget)) ++group->child_count;
        }
        Box** unused = children_.data();
        for (std::size_t i = 0; i < widgets.size(); ++i) {
            Box& box = boxes_[i];
            box.widget = &widgets[i];
            box.place = &places_[i];
            box.index = static_cast<int>(i);
            box.children = {std::exchange(unused, unused + box.child_count), std::size_t{0}};
            if (Box* group = group_of(widgets[i])) {
                group->children = {group->children.data(), group->children.size() + 1};
                group->children.back() = &box;
                box.paragraph = group->paragraph;
                box.place->window = group->place->window;
                box.place->scroller =
                    is_scroller(group->widget->kind) ? group->index : group->place->scroller;
            } else {
                const int width = metrics_.from_canvas(widgets[i].window.width);
                box.paragraph =
                    width > 0 ? width - 2 * padding_of(widgets[i]).width : 16 * metrics_.line;
                box.place->window = box.index;
            }
        }
    }

    void measure_width(Box& box) const {
        const Widget& widget = *box.widget;
        if (!is_group(widget.kind)) {
            box.width = width_of(widget, metrics_, box.paragraph);
            return;
        }
        Extent inner = largest(box.children, &Box::width);
        if (widget.kind == WidgetKind::row || widget.kind == WidgetKind::item)
            inner = widths_in_series(box.children, widget.gap);
        if (widget.kind == WidgetKind::list)
            inner.natural = box.place->widest_item =
                std::max(inner.natural, scrolls_.of(widget.id).widest_item);
        const auto in_columns = [&](int cell) {
            return widget.columns * (cell + widget.gap) - widget.gap;
        };
        const int edges =
            2 * padding_of(widget).width + (widget.kind == WidgetKind::list ? list_gutter : 0);
        box.width = {std::max(in_columns(inner.natural) + edges, widget.size.width),
                     in_columns(inner.least) + edges};
    }

    void place_across(Box& box) const {
        const Widget& widget = *box.widget;
        Area& area = box.place->area;
        if (widget.kind == WidgetKind::window && !box.children.empty()) {
            const Area room = room_for(widget.window);
            area.width = std::min(
                std::max(box.width.natural, metrics_.from_canvas(widget.window.width)), room.width);
            area.x = room.x + static_cast<int>((room.width - area.width) *
                                               std::clamp(widget.window.anchor.x, 0.0, 1.0));
        }
        const Area inner = shrunk(area, padding_of(widget));
        switch (widget.kind) {
        case WidgetKind::row:
        case WidgetKind::item: spread_row(box, inner.x, inner.width); break;
        case WidgetKind::grid: spread_cells(box, inner.x, inner.width); break;
        case WidgetKind::list:
            box.place->columns = spread_cells(box, inner.x, inner.width - list_gutter);
            break;
        default:
            for (Box* child : box.children) set_across(*child, inner.x, inner.width);
        }
    }

    void measure_height(Box& box) const {
        const Widget& widget = *box.widget;
        Place& place = *box.place;
        if (!is_group(widget.kind)) {
            const int height = parts_of(widget, metrics_, place.area).height;
            box.height = {height, height};
        } else if (widget.kind == WidgetKind::list) {
            const ScrollState state = scrolls_.of(widget.id);
            const int highest =
                std::max(largest(box.children, &Box::height).natural, metrics_.line);
            place.pitch = std::min(
                std::max(highest + widget.gap, state.widest_item > 0 ? state.pitch : 0), max_pitch);
            const int rows = (widget.count + place.columns - 1) / place.columns;
            place.content = std::max(rows * place.pitch - widget.gap, 0);
            const int wanted =
                widget.rows > 0 ? widget.rows * place.pitch - widget.gap : place.content;
            box.height.natural = std::min(wanted, metrics_.screen.height);
            box.height.least = std::min(box.height.natural, place.pitch * 3 / 2);
        } else {
            const int edges = 2 * padding_of(widget).height;
            const Extent inner = content_height(box);
            box.height = {std::max(inner.natural + edges, widget.size.height), inner.least + edges};
        }
    }

    void place_window(const Box& box) const {
        const WindowPlace& window = box.widget->window;
        Place& place = *box.place;
        const Area room = room_for(window);
        place.area.height = std::min(box.height.natural, room.height);
        place.area.y = room.y + static_cast<int>((room.height - place.area.height) *
                                                 std::clamp(window.anchor.y, 0.0, 1.0));
        if (window.top) {
            // It scrolls sooner than cover what is above it, unless that leaves it too little.
            const int least =
                std::min(place.area.height, metrics_.finger ? room.height : room.height / 2);
            place.area.y =
                std::clamp(metrics_.from_canvas(*window.top), room.y, room.bottom() - least);
            place.area.height = std::min(place.area.height, room.bottom() - place.area.y);
        }
        place.clip = place.area;
        place.view = shrunk(place.area, padding_of(*box.widget));
        place.view.height = std::max(place.view.height, 1);
        place.content = std::max(place.view.height, content_height(box).least);
        place.offset = std::min(scrolls_.of(box.widget->id).offset, place.max_offset());
    }

    void place_items(const Box& list) const {
        Place& place = *list.place;
        place.view = place.area;
        place.view.width -= list_gutter;
        // The item that was at the top stays there, though the items have another size now.
        const ScrollState state = scrolls_.of(list.widget->id);
        const double offset = state.pitch == 0 ? 0
                                               : 1.0 * state.offset * place.pitch * state.columns /
                                                     state.pitch / place.columns;
        place.offset = std::min(rounded(offset), place.max_offset());
        for (const Box* item : list.children) {
            item->place->area.y =
                place.view.y - place.offset + item->widget->number / place.columns * place.pitch;
            item->place->area.height = place.pitch - list.widget->gap;
        }
    }

    static void place_lines(const Box& group, int y, int height) {
        const auto kind = group.widget->kind;
        const Extent total = content_height(group);
        Shares losses(std::clamp(total.natural - height, 0, total.natural - total.least),
                      total.natural - total.least);
        for_each_line(group, [&](Boxes line) {
            const Extent own = largest(line, &Box::height);
            const bool fills_item =
                kind == WidgetKind::item && line.size() == group.children.size();
            const int given =
                fills_item ? height : own.natural - losses.take(own.natural - own.least);
            for (const Box* box : line) {
                const bool stretches =
                    is_group(box->widget->kind) || (kind != WidgetKind::row && !is_rigid(box));
                box->place->area.height = stretches ? given : box->height.natural;
                box->place->area.y = y + (given - box->place->area.height) / 2;
            }
            y += given + group.widget->gap;
        });
    }

    void place_down(const Box& box) const {
        const Place& place = *box.place;
        if (box.widget->kind == WidgetKind::list) {
            place_items(box);
        } else if (box.children.empty()) {
            return;
        } else if (box.widget->kind == WidgetKind::window) {
            place_window(box);
            place_lines(box, place.view.y - place.offset, place.content);
        } else {
            const Area inner = shrunk(place.area, padding_of(*box.widget));
            place_lines(box, inner.y, inner.height);
        }
        const Area clip =
            is_scroller(box.widget->kind) ? intersect(place.clip, place.view) : place.clip;
        for (const Box* child : box.children) child->place->clip = clip;
    }

    const Metrics& metrics_;
    const Scrolls& scrolls_;
    std::vector<Place> places_;
    std::vector<Box> boxes_;
    std::vector<Box*> children_; // those of each group together
};

} // namespace

std::vector<Place> arrange(std::span<const Widget> widgets, const Metrics& metrics,
                           const Scrolls& scrolls) {
    return Arranger(widgets, metrics, scrolls).take();
}

} // namespace troupe::detail::gui
