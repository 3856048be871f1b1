#pragma once

#include "ui/interface/scrolls.hpp"
#include "ui/interface/widget_parts.hpp"

namespace troupe::detail::gui {

/// Where a widget has come to lie.
struct Place {
    Area area{};
    /// What its scrollers let be seen.
    Area clip{};
    /// The nearest window or list around it, which a window has none of.
    int scroller = -1;
    int window = -1;
    /// Also a scroller with more than it shows, and nothing inside to take the focus.
    bool focusable = false;

    // Of a scroller.
    Area view{};
    int content = 0;
    int offset = 0;
    // Of a list.
    int pitch = 0;
    int columns = 0;
    int widest_item = 0;

    Area seen() const { return intersect(area, clip); }
    int max_offset() const { return content > view.height ? content - view.height : 0; }
    /// Beside the view of a scroller that has more than it shows.
    Area track() const {
        return max_offset() > 0 ? Area{view.right() + 1, view.y, 2, view.height} : Area{};
    }
    /// The part of the track that stands for what is in view.
    Area mark() const;
};

/// Lays out widgets so that none is cut off: text wraps, rows break into lines, grids lose columns,
/// lists get lower, and last of all the window scrolls. The widgets must outlive it.
class Layout {
public:
    Layout(std::span<const Widget> widgets, const Metrics& metrics, const Scrolls& scrolls);

    int size() const { return static_cast<int>(widgets_.size()); }
    const Widget& widget(int index) const { return widgets_[static_cast<std::size_t>(index)]; }
    const Place& place(int index) const { return places_[static_cast<std::size_t>(index)]; }
    WidgetParts parts(int index) const {
        return parts_of(widget(index), metrics_, place(index).area);
    }
    const Metrics& metrics() const { return metrics_; }

    // Each of these gives -1 for none.
    int find(WidgetId id) const;
    int window_at(Point at) const;
    int focusable_at(Point at) const;
    /// The innermost that has more than it shows.
    int scroller_at(Point at) const;

    /// Whether that scroller is around the widget, however far out.
    bool scrolls_in(int widget, int scroller) const;

private:
    std::span<const Widget> widgets_;
    Metrics metrics_;
    std::vector<Place> places_;
};

} // namespace troupe::detail::gui
