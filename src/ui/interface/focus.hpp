#pragma once

#include "ui/interface/layout.hpp"

namespace troupe::detail::gui {

/// Which widget the keys work, and how it moves.
class Focus {
public:
    /// 0 for none.
    WidgetId id() const { return id_; }
    /// Its place among those that can have it.
    int order() const { return order_; }
    /// Ticks for which it has not moved.
    int rest() const { return rest_; }
    /// If its widget has gone, the one that is now in its place. -1 for none.
    int in(const Layout& layout) const;

    /// Tells it of a widget that a tick asks for, which may claim it.
    void offer(const Widget& widget, bool claims);
    /// Whether a widget has taken it since this tick began.
    bool is_fresh() const { return must_reveal_; }
    /// Has it go to that widget, and be shown.
    void take(WidgetId widget);

    /// Begins a tick, with the last one's widgets.
    void settle(const Layout& layout, Scrolls& scrolls, bool items_moved);
    /// With no scrolling.
    void point_at(const Layout& layout, int widget);
    void move(const Layout& layout, Scrolls& scrolls, Point way);
    /// By that many widgets in the order of asking, stopping at the ends.
    void skip(const Layout& layout, Scrolls& scrolls, int count);
    /// Up or down by what its scroller shows, a step in each tick.
    void turn_page(const Layout& layout, int way);
    /// The pointer has scrolled, perhaps away from it.
    void note_scrolling() { strayed_ = true; }

private:
    void follow(const Layout& layout, Scrolls& scrolls, Point way, bool only_within);

    WidgetId id_ = 0;
    int order_ = 0;
    int rest_ = 0;
    int page_steps_ = 0; // negative for up
    WidgetId claim_ = 0;
    bool claimed_ = false; // in this tick
    bool must_reveal_ = false;
    bool strayed_ = false;
    bool is_first_ = false; // it has just gone to the first widget that could have it

    TROUPE_FIELDS(id_, order_, rest_, page_steps_, claim_, claimed_, must_reveal_, strayed_,
                  is_first_)
};

} // namespace troupe::detail::gui
