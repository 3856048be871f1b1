#pragma once

#include "ui/interface/state.hpp"
#include "ui/interface/widget_painter.hpp"

namespace troupe::detail::gui {

/// Its windows, and over them what the player carries, a tooltip and any popup.
void draw_interface(Canvas& canvas, const InterfaceState& state, DrawCustom custom);

} // namespace troupe::detail::gui
