#pragma once

#include "ui/interface/metrics.hpp"
#include "ui/interface/widget.hpp"

// The layout within one widget that is no group.
namespace troupe::detail::gui {

/// A length that something would like, and the least that it does well with.
struct Extent {
    int natural = 0;
    int least = 0;
};

/// Of each arrow beside a choice.
inline constexpr int choice_arrow_room = 7;

struct WidgetParts {
    Area picture{};
    Area text{};
    Area detail{};
    /// A slider's track, a bar, a toggle's box, a field's box, or a choice with its arrows.
    Area gadget{};
    /// All that they need, with the widget's own edges.
    int height = 0;
};

/// A label would like to be no wider than `paragraph`.
Extent width_of(const Widget& widget, const Metrics& metrics, int paragraph);
/// They lie in the middle of an area that is higher than they need.
WidgetParts parts_of(const Widget& widget, const Metrics& metrics, Area area);
/// Smaller in proportion, if it is larger than the room.
Size shrunk_to_fit(Size size, Size room);

} // namespace troupe::detail::gui
