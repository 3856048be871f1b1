#pragma once

#include "ui/interface/widget.hpp"

namespace troupe::detail::gui {

/// What a window or a list remembers from tick to tick.
struct ScrollState {
    WidgetId id = 0;
    /// In pixels from the top of its content.
    int offset = 0;
    /// Left over from a swipe, in pixels a tick.
    double speed = 0;

    // A list knows only the items that it has seen. 0 until it has been laid out.
    int pitch = 0;
    int columns = 0;
    int widest_item = 0;
    /// The item that has the focus.
    std::optional<int> focused{};
    /// As `ListDef::focus` last was.
    std::optional<int> wanted{};

    TROUPE_FIELDS(id, offset, speed, pitch, columns, widest_item, focused, wanted)
};

class Layout;

/// How far each window and list is scrolled. They are named by their places in a layout.
class Scrolls {
public:
    /// A fresh one, if there is none.
    ScrollState of(WidgetId id) const;
    ScrollState& edit(WidgetId id);

    /// Takes on what the layout found, and forgets those that are not in it. Whether a list's items
    /// have moved for that.
    bool update(const Layout& layout);
    /// Whether it moved.
    bool scroll_by(const Layout& layout, int scroller, int pixels);
    /// Lets what was swiped run on for a tick.
    void coast(const Layout& layout, int rate);
    /// Brings a widget into view. Whether anything moved.
    bool reveal(const Layout& layout, int widget);
    /// Has the lists around that widget keep asking for it.
    void note_focus(const Layout& layout, int widget);
    /// For when items change their size.
    void forget_sizes();

private:
    /// Past the last, if there is none.
    std::size_t place_of(WidgetId id) const;
    void keep_only(const Layout& layout);

    std::vector<ScrollState> states_;
    std::vector<std::pair<WidgetId, std::size_t>> places_; // of those, in order of their ids

    TROUPE_FIELDS(states_)
};

} // namespace troupe::detail::gui
