#include "ui/interface/scrolls.hpp"

#include "ui/interface/layout.hpp"

#include <algorithm>

namespace troupe::detail::gui {
namespace {

/// The offset nearest to the present one that shows the area, or else its top. At the first or the
/// last control it goes all the way, so that a title or a footnote is seen with it.
int offset_to_show(const Layout& layout, int scroller, int widget, Area area) {
    const Place& place = layout.place(scroller);
    const int top = area.y - place.view.y + place.offset;
    const int lowest = std::min(top + area.height - place.view.height, top);
    int first = -1;
    int last = -1;
    for (int i = scroller + 1; i < layout.size(); ++i) {
        if (!layout.place(i).focusable || !layout.scrolls_in(i, scroller)) continue;
        if (first < 0) first = i;
        last = i;
    }
    const auto level_with = [&](int other) {
        return other >= 0 && layout.place(other).area.y == layout.place(widget).area.y;
    };
    if (level_with(first) && lowest <= 0) return 0;
    if (level_with(last) && place.max_offset() <= top) return place.max_offset();
    return std::clamp(std::clamp(place.offset, lowest, top), 0, place.max_offset());
}

} // namespace

ScrollState Scrolls::of(WidgetId id) const {
    const auto found = std::ranges::find(states_, id, &ScrollState::id);
    return found != states_.end() ? *found : ScrollState{.id = id};
}

ScrollState& Scrolls::edit(WidgetId id) {
    const auto found = std::ranges::find(states_, id, &ScrollState::id);
    return found != states_.end() ? *found : states_.emplace_back(ScrollState{.id = id});
}

bool Scrolls::update(const Layout& layout) {
    std::erase_if(states_, [&](const ScrollState& each) { return layout.find(each.id) < 0; });
    bool moved = false;
    for (int i = 0; i < layout.size(); ++i) {
        if (!is_scroller(layout.widget(i).kind)) continue;
        const Place& place = layout.place(i);
        ScrollState& state = edit(layout.widget(i).id);
        moved = moved ||
                (state.pitch > 0 && (state.pitch != place.pitch || state.columns != place.columns));
        state.offset = place.offset;
        state.pitch = place.pitch;
        state.columns = place.columns;
        state.widest_item = place.widest_item;
    }
    return moved;
}

bool Scrolls::scroll_by(const Layout& layout, int scroller, int pixels) {
    ScrollState& state = edit(layout.widget(scroller).id);
    const int was = state.offset;
    state.offset = std::clamp(rounded(1.0 * was + pixels), 0, layout.place(scroller).max_offset());
    return state.offset != was;
}

void Scrolls::coast(const Layout& layout, int rate) {
    for (ScrollState& state : states_) {
        if (state.speed == 0) continue;
        const bool moved = scroll_by(layout, layout.find(state.id), rounded(state.speed));
        state.speed = moved ? state.speed * rate / (rate + 4) : 0;
    }
}

bool Scrolls::reveal(const Layout& layout, int widget) {
    bool moved = false;
    Area area = layout.place(widget).area;
    for (int scroller = layout.place(widget).scroller; scroller >= 0;
         scroller = layout.place(scroller).scroller) {
        const Place& place = layout.place(scroller);
        ScrollState& state = edit(layout.widget(scroller).id);
        state.offset = offset_to_show(layout, scroller, widget, area);
        state.speed = 0;
        moved = moved || state.offset != place.offset;
        area = intersect(area.moved({0, place.offset - state.offset}), place.view);
    }
    return moved;
}

void Scrolls::note_focus(const Layout& layout, int widget) {
    for (ScrollState& state : states_) state.focused.reset();
    for (; widget >= 0; widget = layout.widget(widget).parent) {
        const Widget& each = layout.widget(widget);
        if (each.kind == WidgetKind::item)
            edit(layout.widget(each.parent).id).focused = each.number;
    }
}

void Scrolls::forget_sizes() {
    for (ScrollState& state : states_) state.widest_item = 0;
}

} // namespace troupe::detail::gui
