#pragma once

#include "ui/interface/widget_parts.hpp"

#include <troupe/ui/interface.hpp>

namespace troupe::detail::gui {

using DrawCustom = Callback<Canvas&, const CustomCell&>;

/// How a widget stands with the player.
struct WidgetMood {
    bool focused = false;
    bool adjusting = false;
    /// A slot whose thing is in the player's hand.
    bool emptied = false;
};

/// Draws one widget at a time.
struct WidgetPainter {
    const Theme& theme;
    const Metrics& metrics;
    const DrawCustom& custom;
    /// Controls have no background but when they have the focus.
    bool flat = false;
    double seconds = 0;

    void draw(Canvas& canvas, const Widget& widget, Area area, WidgetMood mood) const;
    /// What a slot holds, with nothing behind it.
    void draw_thing(Canvas& canvas, const Widget& slot, Area area, WidgetMood mood) const;
};

/// Stretched over the area.
void draw_picture_in(Canvas& canvas, const Picture& picture, Area area, double alpha = 1);

} // namespace troupe::detail::gui
