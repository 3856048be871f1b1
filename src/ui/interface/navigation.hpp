#pragma once

#include "ui/interface/layout.hpp"

// Where the focus goes when a direction is pressed.
namespace troupe::detail::gui {

/// One or the other, or neither.
struct FocusStep {
    /// The widget to go to.
    int to = -1;
    /// What must scroll first, so that no text is passed unseen.
    int scroller = -1;
};

/// `way` is along one axis. At an edge it comes round to the other side.
FocusStep step_from(const Layout& layout, int from, Point way);
/// Whether there is something to go to at either side.
bool has_side_neighbor(const Layout& layout, int from);

} // namespace troupe::detail::gui
