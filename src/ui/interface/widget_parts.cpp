#include "ui/interface/widget_parts.hpp"

#include <algorithm>

namespace troupe::detail::gui {
namespace {

constexpr int part_gap = 4;
constexpr int slot_edge = 2;

Size inset_of(const Widget& widget, const Metrics& metrics) {
    switch (widget.kind) {
    case WidgetKind::picture:
    case WidgetKind::space: return {};
    case WidgetKind::title: return {3, 0};
    default: break;
    }
    // A key of a keyboard, or a "+", is no wider than it must be.
    const bool is_narrow = widget.kind == WidgetKind::button &&
                           widget.text.width() < metrics.line && widget.detail.empty();
    return {metrics.inset.width - (is_narrow ? 2 : 0), metrics.inset.height};
}

/// Of a gadget that stands after the detail.
int gadget_width(const Widget& widget, const Metrics& metrics) {
    switch (widget.kind) {
    case WidgetKind::toggle: return widget.marked ? metrics.line - 2 : 0;
    case WidgetKind::bar: return 51;
    case WidgetKind::slider: return std::clamp(widget.count + 1, 51, 101);
    default: return 0;
    }
}

/// At each side of the detail, for a gadget that lies around it.
int gadget_edge(const Widget& widget) {
    return widget.kind == WidgetKind::choice ? choice_arrow_room : is_field(widget.kind) ? 2 : 0;
}

int beside(int first, int second) {
    return first + second + (first > 0 && second > 0 ? part_gap : 0);
}

/// Of the detail and the gadget together.
int control_width(const Widget& widget, const Metrics& metrics) {
    const int own = is_field(widget.kind) ? 0 : widget.detail.width();
    return beside(std::max(own, widget.detail_room) + 2 * gadget_edge(widget),
                  gadget_width(widget, metrics));
}

int height_in(const Label& label, int width) { return label.fitted(width).size().height; }

Area centered_in(Area band, int height) {
    return {band.x, band.y + (band.height - height) / 2, band.width, height};
}

WidgetParts slot_parts(const Widget& widget, const Metrics& metrics, Area area) {
    const Area inside = shrunk(area, {slot_edge, slot_edge});
    const Size picture =
        shrunk_to_fit(widget.picture.size(), {inside.width, metrics.screen.height});
    const int height = std::max({picture.height + 2 * slot_edge, widget.size.height, metrics.reach,
                                 widget.size.empty() ? metrics.line + 9 : 0});
    const int count = height_in(widget.detail, inside.width + 1);
    return {.picture = centered_in(
                {area.x + (area.width - picture.width) / 2, area.y, picture.width, area.height},
                picture.height),
            .detail = {inside.x, area.bottom() - count, inside.width + 1, count},
            .height = std::max(height, count)};
}

/// Shares out a band that is `control` wide, and gives how high they are.
int fit_control(const Widget& widget, const Metrics& metrics, Area control, WidgetParts& parts) {
    const int edge = gadget_edge(widget);
    int gadget = gadget_width(widget, metrics);
    if (gadget > 0) {
        const int detail = std::max(widget.detail.width(), widget.detail_room);
        const int room =
            control.width - (detail > 0 ? std::min(detail + part_gap, control.width / 2) : 0);
        gadget = widget.kind == WidgetKind::toggle ? std::min(gadget, room) : room;
    }
    const int width = control.width - 2 * edge - (gadget > 0 ? gadget + part_gap : 0);
    const int height = widget.caret ? metrics.line : height_in(widget.detail, width);
    parts.detail = {control.x + edge, 0, width, height};
    if (edge > 0) parts.gadget = {control.x, 0, control.width, std::max(height, metrics.line)};
    if (gadget > 0) parts.gadget = {control.right() - gadget, 0, gadget, metrics.line - 2};
    return std::max(height, control.width > 0 ? metrics.line : 0);
}

} // namespace

Size shrunk_to_fit(Size size, Size room) {
    if (size.empty() || (size.width <= room.width && size.height <= room.height)) return size;
    const double factor = std::min(1.0 * room.width / size.width, 1.0 * room.height / size.height);
    return {std::max(rounded(size.width * factor), 1), std::max(rounded(size.height * factor), 1)};
}

Extent width_of(const Widget& widget, const Metrics& metrics, int paragraph) {
    const int picture = widget.picture.size().width;
    if (widget.kind == WidgetKind::slot) {
        const int width = std::max({picture + 2 * slot_edge, widget.size.width, metrics.reach,
                                    widget.size.empty() ? metrics.line + 9 : 0});
        return {width, width};
    }
    const int edges = 2 * inset_of(widget, metrics).width;
    const int control = control_width(widget, metrics);
    const bool is_prose = widget.kind == WidgetKind::label || widget.kind == WidgetKind::title;
    const int least_text = widget.text.least_width();
    const int text = is_prose
                         ? std::max(std::min(widget.text.width(), paragraph - edges), least_text)
                         : widget.text.width();
    const int floor =
        std::max(widget.size.width, metrics.finger && is_control(widget.kind) ? metrics.reach : 0);
    return {std::max(beside(picture, beside(text, control)) + edges, floor),
            std::max(beside(picture, beside(least_text, control)) + edges, floor)};
}

WidgetParts parts_of(const Widget& widget, const Metrics& metrics, Area area) {
    if (widget.kind == WidgetKind::slot) return slot_parts(widget, metrics, area);
    const Size inset = inset_of(widget, metrics);
    Area room = shrunk(area, inset);
    int control = control_width(widget, metrics);
    const bool is_alone = widget.text.empty() && control == 0;

    WidgetParts parts;
    const Size picture =
        shrunk_to_fit(widget.picture.size(), {is_alone ? room.width : room.width / 2, 1 << 20});
    parts.picture =
        Area::of({room.x + (is_alone ? (room.width - picture.width) / 2 : 0), 0}, picture);
    if (!picture.empty()) {
        room.x += picture.width + part_gap;
        room.width -= picture.width + part_gap;
    }

    // Where a label and its control do not fit side by side, the control goes below.
    const bool stacked = !widget.text.empty() && control > 0 &&
                         beside(widget.text.least_width(), control) > room.width;
    const bool stretches = is_field(widget.kind) ||
                           (widget.text.empty() &&
                            (widget.kind == WidgetKind::bar || widget.kind == WidgetKind::slider));
    if (stretches)
        control = std::max(
            control,
            room.width - (stacked || widget.text.empty() ? 0 : widget.text.width() + part_gap));
    control = std::min(control, room.width);
    const int text_width = stacked || control == 0 ? room.width : room.width - control - part_gap;
    const int text = height_in(widget.text, text_width);
    const int lower = fit_control(widget, metrics, {room.right() - control, 0, control, 0}, parts);
    const int words = stacked ? text + lower : std::max(text, lower);

    const Area band = centered_in(room, words);
    const Area control_band = stacked ? Area{0, band.y + text, 0, lower} : band;
    parts.text = {room.x, stacked ? band.y : centered_in(band, text).y, text_width, text};
    parts.picture.y = centered_in(room, picture.height).y;
    parts.detail.y = centered_in(control_band, parts.detail.height).y;
    parts.gadget.y = centered_in(control_band, parts.gadget.height).y;
    parts.height = std::max({std::max(words, picture.height) + 2 * inset.height, widget.size.height,
                             is_control(widget.kind) ? metrics.reach : 0});
    if (widget.kind == WidgetKind::title) {
        parts.text.y = area.y;
        parts.height += 5;
    }
    return parts;
}

} // namespace troupe::detail::gui
