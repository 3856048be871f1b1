#include "ui/interface/scrolls.hpp"

#include "ui/interface/layout.hpp"

#include <algorithm>
#include <functional>
#include <utility>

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

std::size_t Scrolls::place_of(WidgetId id) const {
    const auto found = std::ranges::lower_bound(places_, std::pair(id, std::size_t{0}));
    return found != places_.end() && found->first == id ? found->second : states_.size();
}

ScrollState Scrolls::of(WidgetId id) const {
    const std::size_t place = place_of(id);
    return place < states_.size() ? states_[place] : ScrollState{.id = id};
}

ScrollState& Scrolls::edit(WidgetId id) {
    const std::pair entry(id, place_of(id));
    if (entry.second < states_.size()) return states_[entry.second];
    places_.insert(std::ranges::lower_bound(places_, entry), entry);
    return states_.emplace_back(ScrollState{.id = id});
}

void Scrolls::keep_only(const Layout& layout) {
    std::vector<bool> is_there(states_.size() + 1);
    for (int i = 0; i < layout.size(); ++i) is_there[place_of(layout.widget(i).id)] = true;
    if (std::all_of(is_there.begin(), is_there.end() - 1, std::identity())) return;
    const Scrolls before = std::exchange(*this, {});
    for (std::size_t i = 0; i < before.states_.size(); ++i) {
        if (is_there[i]) edit(before.states_[i].id) = before.states_[i];
    }
}

bool Scrolls::update(const Layout& layout) {
    keep_only(layout);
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
