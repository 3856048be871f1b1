#pragma once

#include <troupe/ui/theme.hpp>

namespace troupe {
class Context;
} // namespace troupe

namespace troupe::detail::gui {

/// The lengths that a theme and a canvas give an interface, in its own pixels.
struct Metrics {
    Size screen{};
    /// A pixel of the canvas is `detail / scale` of the interface's.
    int detail = 1;
    int scale = 1;
    int line = 0;
    /// The least that a control takes each way: more for a finger.
    int reach = 0;
    /// Between a widget's edge and its text, and between a frame and its widgets.
    Size inset{};
    Size padding{};
    bool finger = false;

    static Metrics of(const Context& ctx, const Theme& theme, bool finger);

    int from_canvas(int length) const { return floor_div(length * detail, scale); }
    /// The middle of that pixel.
    Point from_canvas(Point at) const;
    Area to_canvas(Area area) const;

    TROUPE_FIELDS(screen, detail, scale, line, reach, inset, padding, finger)
};

constexpr Area shrunk(Area area, Size by) {
    return {area.x + by.width, area.y + by.height, area.width - 2 * by.width,
            area.height - 2 * by.height};
}

} // namespace troupe::detail::gui
