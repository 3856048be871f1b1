#pragma once

#include "ui/interface/layout.hpp"

namespace troupe::detail::gui {

/// A place for each widget.
std::vector<Place> arrange(std::span<const Widget> widgets, const Metrics& metrics,
                           const Scrolls& scrolls);

} // namespace troupe::detail::gui
