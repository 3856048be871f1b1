#include "ui/interface/painter.hpp"

#include <troupe/input/touch_controls.hpp>

#include <algorithm>

namespace troupe::detail::gui {
namespace {

constexpr int tooltip_page_seconds = 3;

void draw_window(Canvas& canvas, const InterfaceState& state, const Layout& layout, int window,
                 const WidgetPainter& painter) {
    const Theme& theme = painter.theme;
    const int focus = state.shows_focus() ? state.focus().in(layout) : -1;
    for (int i = window; i < layout.size(); ++i) {
        const Widget& widget = layout.widget(i);
        const Place& place = layout.place(i);
        if (place.window != window || place.seen().empty()) continue;
        Canvas seen = canvas.clipped(place.clip);
        if (widget.kind == WidgetKind::panel || (i == window && widget.window.framed))
            theme.draw_panel(seen, place.area);
        if (is_group(widget.kind)) {
            seen.fill_rect(place.track(), theme.dim.with_alpha(70));
            seen.fill_rect(place.mark(), i == focus ? theme.accent : theme.dim);
            continue;
        }
        const bool emptied = widget.kind == WidgetKind::slot && state.carried() &&
                             state.carried()->slot.number == widget.number;
        painter.draw(seen, widget, place.area,
                     {i == focus, i == focus && state.is_adjusting(), emptied});
    }
}

void draw_carried(Canvas& canvas, const InterfaceState& state, const Layout& layout,
                  const WidgetPainter& painter) {
    const Carried& carried = *state.carried();
    const int focus = state.focus().in(layout);
    const int width = width_of(carried.slot, layout.metrics(), 0).natural;
    const Size size{width, parts_of(carried.slot, layout.metrics(), {0, 0, width, 0}).height};
    // Above a finger, which would hide it.
    Point corner = state.pointer().at() -
                   Point{size.width / 2, layout.metrics().finger ? size.height : size.height / 2};
    if (!carried.at_pointer && focus >= 0)
        corner = layout.place(focus).area.corner() + Point{3, -5};
    painter.draw_thing(canvas, carried.slot, Area::of(corner, size), {});
}

/// Beside the window if there is room, where it hides no widget, or else under or over its own.
void draw_tooltip(Canvas& canvas, const InterfaceState& state, const Layout& layout,
                  const Label& tooltip) {
    const int focus = state.focus().in(layout);
    if (focus < 0 || layout.place(focus).seen().empty()) return;
    const Metrics& metrics = layout.metrics();
    const Area target = layout.place(focus).seen();
    const Area window = layout.place(layout.place(focus).window).area;
    const Size edge{metrics.padding.width - 2, metrics.padding.height - 3};
    const int right_room = metrics.screen.width - window.right();
    const int side_room = std::max(right_room, window.x) - 2 * edge.width;
    const bool is_beside =
        side_room >= std::min(tooltip.width(), std::max(tooltip.least_width(), 6 * metrics.line));
    const int room =
        std::min(is_beside ? side_room : metrics.screen.width - 2 * edge.width, 14 * metrics.line);

    // One that is too high for the canvas shows a page at a time.
    const int most = is_beside ? metrics.screen.height
                               : std::max(target.y, metrics.screen.height - target.bottom());
    RichText text = tooltip.fitted(room);
    if (text.size().height > most - 2 * edge.height) {
        const std::vector<RichText> pages = text.pages(most - 2 * edge.height);
        const auto turns =
            static_cast<std::size_t>(state.focus().rest() / state.rate() / tooltip_page_seconds);
        if (!pages.empty()) text = pages[turns % pages.size()];
    }
    Area area{target.x + target.width / 2, target.bottom(), text.size().width + 2 * edge.width,
              text.size().height + 2 * edge.height};
    if (is_beside) {
        area.x = right_room >= window.x ? window.right() : window.x - area.width;
        area.y = target.y + (target.height - area.height) / 2;
    } else {
        area.x -= area.width / 2;
        const bool fits_above = area.height <= target.y;
        if (area.bottom() > metrics.screen.height || (metrics.finger && fits_above))
            area.y = target.y - area.height;
    }
    area.x = std::max(std::min(area.x, metrics.screen.width - area.width), 0);
    area.y = std::max(std::min(area.y, metrics.screen.height - area.height), 0);
    state.def().theme.draw_panel(canvas, area);
    text.draw(canvas, shrunk(area, edge).corner(), {.seconds = state.seconds()});
}

void draw_unscaled(Canvas& canvas, const InterfaceState& state, const Layout& layout,
                   DrawCustom custom) {
    const WidgetPainter painter{state.def().theme, layout.metrics(), custom, state.is_menu(),
                                state.seconds()};
    for (int i = 0; i < layout.size(); ++i) {
        if (layout.place(i).window == i) draw_window(canvas, state, layout, i, painter);
    }
    if (const Label* tooltip = state.tooltip()) draw_tooltip(canvas, state, layout, *tooltip);
    if (state.carried()) draw_carried(canvas, state, layout, painter);
}

} // namespace

void draw_interface(Canvas& canvas, const InterfaceState& state, DrawCustom custom) {
    if (state.is_blank()) return;
    const Theme& theme = state.def().theme;
    const Layout layout = state.layout();
    keep_clear(layout.metrics().to_canvas(layout.place(0).seen()));
    Canvas plane = theme.detailed ? canvas.detailed() : canvas;
    if (theme.scale == 1) {
        draw_unscaled(plane, state, layout, custom);
    } else {
        Image image(layout.metrics().screen);
        Canvas small(image);
        draw_unscaled(small, state, layout, custom);
        plane.draw(image, {}, {.scale = {1.0 * theme.scale, 1.0 * theme.scale}});
    }
    if (const Interface* popup = state.popup()) {
        plane.fill_rect(plane.visible(), black.with_alpha(110));
        popup->draw(canvas);
    }
}

} // namespace troupe::detail::gui
