#include "ui/interface/metrics.hpp"

#include <troupe/context/context.hpp>
#include <troupe/core/error.hpp>

#include <algorithm>

namespace troupe::detail::gui {
namespace {

// A finger needs about 7 mm, and a phone's shorter side is about 65.
constexpr int fingers_across = 9;

} // namespace

Metrics Metrics::of(const Context& ctx, const Theme& theme, bool finger) {
    if (theme.scale < 1 || theme.scale > 16) throw Error("a theme's scale is from 1 to 16");
    Metrics metrics{.detail = theme.detailed ? ctx.detail() : 1,
                    .scale = theme.scale,
                    .line = std::max(theme.line_height(), 1),
                    .finger = finger};
    metrics.screen = {std::max(metrics.from_canvas(ctx.size().width), 1),
                      std::max(metrics.from_canvas(ctx.size().height), 1)};
    const Size edge = theme.button_skin.border();
    metrics.inset = {std::max(edge.width + 1, 3), std::max(edge.height - 1, 1)};
    const Size frame = theme.panel_skin ? theme.panel_skin.border() : Size{4, 4};
    metrics.padding = {frame.width + 4, frame.height + (theme.panel_skin ? 2 : 4)};
    const int shorter = std::min(metrics.screen.width, metrics.screen.height);
    metrics.reach =
        std::max(metrics.line + 2 * metrics.inset.height, finger ? shorter / fingers_across : 0);
    return metrics;
}

Point Metrics::from_canvas(Point at) const {
    const auto middle = [&](int pixel) {
        return floor_div(std::clamp(pixel, -100'000, 100'000) * detail + detail / 2, scale);
    };
    return {middle(at.x), middle(at.y)};
}

Area Metrics::to_canvas(Area area) const {
    const auto edge = [&](int at) { return floor_div(at * scale, detail); };
    return {edge(area.x), edge(area.y), edge(area.right()) - edge(area.x),
            edge(area.bottom()) - edge(area.y)};
}

} // namespace troupe::detail::gui
