#include "ui/interface/layout.hpp"

#include "ui/interface/arranger.hpp"

#include <algorithm>

namespace troupe::detail::gui {

Area Place::mark() const {
    if (max_offset() == 0) return {};
    const int height =
        std::min(std::max(rounded(1.0 * view.height * view.height / content), 6), view.height);
    const int y = rounded(1.0 * (view.height - height) * offset / max_offset());
    return {track().x, view.y + y, track().width, height};
}

Layout::Layout(std::span<const Widget> widgets, const Metrics& metrics, const Scrolls& scrolls)
    : widgets_(widgets), metrics_(metrics), places_(arrange(widgets, metrics, scrolls)) {
    std::vector<bool> holds_focusable(widgets.size());
    for (std::size_t i = widgets.size(); i-- > 0;) {
        Place& own = places_[i];
        own.focusable = widgets[i].takes_focus() || (own.max_offset() > 0 && !holds_focusable[i]);
        if (own.scroller >= 0 && (own.focusable || holds_focusable[i]))
            holds_focusable[static_cast<std::size_t>(own.scroller)] = true;
    }
}

int Layout::find(WidgetId id) const {
    const auto found = std::ranges::find(widgets_, id, &Widget::id);
    return found != widgets_.end() ? static_cast<int>(found - widgets_.begin()) : -1;
}

int Layout::window_at(Point at) const {
    for (int i = size() - 1; i >= 0; --i) {
        if (place(i).window == i && place(i).area.contains(at)) return i;
    }
    return -1;
}

int Layout::focusable_at(Point at) const {
    const int window = window_at(at);
    for (int i = size() - 1; i >= 0; --i) {
        if (place(i).window == window && place(i).focusable && place(i).seen().contains(at))
            return i;
    }
    return -1;
}

int Layout::scroller_at(Point at) const {
    const int window = window_at(at);
    for (int i = size() - 1; i >= 0; --i) {
        if (place(i).window == window && place(i).max_offset() > 0 && place(i).seen().contains(at))
            return i;
    }
    return -1;
}

bool Layout::scrolls_in(int widget, int scroller) const {
    do {
        widget = place(widget).scroller;
    } while (widget > scroller);
    return widget == scroller;
}

} // namespace troupe::detail::gui
