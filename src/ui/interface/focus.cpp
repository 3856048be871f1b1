#include "ui/interface/focus.hpp"

#include "ui/interface/navigation.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail::gui {
namespace {

/// The one at that place among those that can have the focus, or else the nearest.
int nth_focusable(const Layout& layout, int order) {
    int found = -1;
    for (int i = 0; i < layout.size() && (order >= 0 || found < 0); ++i) {
        if (!layout.place(i).focusable) continue;
        if (!layout.widget(i).is_closed_tab()) found = i;
        --order;
    }
    return found;
}

} // namespace

int Focus::in(const Layout& layout) const {
    const int found = layout.find(id_);
    return found >= 0 && layout.place(found).focusable ? found : nth_focusable(layout, order_);
}

void Focus::offer(const Widget& widget, bool claims) {
    if (claims && !std::exchange(claimed_, true) && claim_ != widget.id) take(claim_ = widget.id);
    if (id_ != 0 || widget.disabled || widget.is_closed_tab()) return;
    id_ = widget.id;
    is_first_ = true;
}

void Focus::take(WidgetId widget) {
    id_ = widget;
    rest_ = 0;
    must_reveal_ = true;
}

void Focus::settle(const Layout& layout, Scrolls& scrolls, bool items_moved) {
    if (!std::exchange(claimed_, false)) claim_ = 0;
    rest_ = std::min(rest_ + 1, 1'000'000'000);
    const WidgetId was = id_;
    const int at = in(layout);
    point_at(layout, at);
    const bool is_displaced = (items_moved || (was != 0 && id_ != was)) && !strayed_;
    // A first control that is wholly out of view waits until the text above it has been read.
    const bool peeps = std::exchange(is_first_, false) && at >= 0 &&
                       !layout.place(at).seen().empty() &&
                       layout.place(at).seen().height < layout.place(at).area.height;
    if ((std::exchange(must_reveal_, false) || is_displaced || peeps) && at >= 0)
        scrolls.reveal(layout, at);
    if (page_steps_ == 0 || at < 0) return;
    const int way = page_steps_ > 0 ? 1 : -1;
    page_steps_ -= way;
    follow(layout, scrolls, {0, way}, true);
}

void Focus::point_at(const Layout& layout, int widget) {
    const WidgetId was = std::exchange(id_, widget >= 0 ? layout.widget(widget).id : 0);
    if (id_ != was) rest_ = 0;
    order_ = 0;
    for (int i = 0; i < widget; ++i) order_ += layout.place(i).focusable ? 1 : 0;
}

void Focus::move(const Layout& layout, Scrolls& scrolls, Point way) {
    page_steps_ = 0;
    follow(layout, scrolls, way, false);
}

void Focus::follow(const Layout& layout, Scrolls& scrolls, Point way, bool only_within) {
    const int at = in(layout);
    if (at < 0) return;
    if (std::exchange(strayed_, false) && layout.place(at).seen().empty() &&
        scrolls.reveal(layout, at))
        return;
    const FocusStep step = step_from(layout, at, way);
    if (step.scroller >= 0) {
        const int most = std::max(layout.place(step.scroller).view.height / 2, 1);
        scrolls.scroll_by(layout, step.scroller, way.y * std::min(2 * layout.metrics().line, most));
    }
    if (step.to < 0) return;
    const Place& from = layout.place(at);
    const Place& to = layout.place(step.to);
    if (only_within && (to.scroller != from.scroller || (to.area.y > from.area.y) != (way.y > 0)))
        return;
    point_at(layout, step.to);
    scrolls.reveal(layout, step.to);
}

void Focus::skip(const Layout& layout, Scrolls& scrolls, int count) {
    const int to = nth_focusable(layout, rounded(1.0 * order_ + count));
    if (to < 0) return;
    point_at(layout, to);
    scrolls.reveal(layout, to);
}

void Focus::turn_page(const Layout& layout, int way) {
    const int at = in(layout);
    if (at < 0) return;
    const bool scrolls_itself = is_scroller(layout.widget(at).kind);
    const Place& scroller = layout.place(scrolls_itself ? at : layout.place(at).scroller);
    const int step = scrolls_itself ? 2 * layout.metrics().line : layout.place(at).area.height;
    page_steps_ = way * std::max(scroller.view.height / std::max(step, 1), 1);
}

} // namespace troupe::detail::gui
