#include "ui/interface/widget_painter.hpp"

#include "ui/button_art.hpp"
#include "ui/interface/text_entry.hpp"

#include <algorithm>

namespace troupe::detail::gui {
namespace {

struct Inks {
    Color text;
    Color detail;
};

/// Whether it would be lost on a background of the accent colour.
bool has_own_colors(const Widget& widget) {
    return widget.disabled || widget.color || widget.custom || widget.kind == WidgetKind::slot ||
           widget.caret || !is_control(widget.kind) ||
           widget.text.text().find("color") != nullptr ||
           widget.detail.text().find("color") != nullptr;
}

Inks draw_background(Canvas& canvas, const WidgetPainter& painter, const Widget& widget, Area area,
                     bool focused) {
    const Theme& theme = painter.theme;
    const bool is_open_tab = widget.kind == WidgetKind::tab && widget.marked;
    const bool is_accented =
        widget.kind == WidgetKind::title || is_open_tab || (focused && theme.focus_skin);
    const Color own = widget.kind == WidgetKind::bar
                          ? theme.text
                          : widget.color.value_or(is_accented ? theme.accent : theme.text);
    const bool is_value = is_field(widget.kind) || widget.kind == WidgetKind::choice ||
                          widget.kind == WidgetKind::slot;
    Inks inks{widget.disabled ? theme.dim : own,
              (is_value || focused || !painter.flat) && !widget.disabled ? theme.text : theme.dim};

    if (focused && theme.focus_skin) {
        theme.focus_skin.draw(canvas, area);
    } else if (focused && !has_own_colors(widget) && !theme.button_skin) {
        canvas.fill_rect(area, theme.accent);
        inks = {theme.panel, theme.panel};
    } else {
        if (is_control(widget.kind) && theme.button_skin) {
            theme.button_skin.draw(canvas, area, {.alpha = widget.disabled ? 0.5 : 1});
        } else if (is_control(widget.kind) && !painter.flat) {
            canvas.fill_rect(area, theme.dim.with_alpha(widget.disabled ? 20 : 50));
        }
        if (focused) canvas.rect(area, theme.accent);
    }
    if (is_open_tab && !focused)
        canvas.fill_rect({area.x, area.bottom() - 1, area.width, 1}, theme.accent);
    return inks;
}

/// Its tip is at that place.
void draw_side_arrow(Canvas& canvas, Point tip, int way, Color color) {
    for (int i = 0; i < 3; ++i) canvas.fill_rect({tip.x - way * i, tip.y - i, 1, 2 * i + 1}, color);
}

void draw_track(Canvas& canvas, const Widget& slider, Area track, Color color, bool adjusting) {
    const int middle = track.y + track.height / 2;
    if (slider.count <= 10) {
        for (int notch = 0; notch < slider.count; ++notch) {
            const int left = (track.width - 1) * notch / slider.count;
            const int height = notch < rounded(slider.share * slider.count) ? 7 : 1;
            canvas.fill_rect({track.x + left, middle - height / 2,
                              (track.width - 1) * (notch + 1) / slider.count - left - 1, height},
                             color);
        }
    } else {
        const int filled = rounded(slider.share * (track.width - 2));
        canvas.fill_rect({track.x, middle, track.width, 1}, color);
        canvas.fill_rect({track.x, middle - 1, filled, 3}, color);
        canvas.fill_rect({track.x + filled, middle - 3, 2, 7}, color);
    }
    if (adjusting) canvas.rect(shrunk(track, {-2, -1}), color);
}

void draw_gadget(Canvas& canvas, const Theme& theme, const Widget& widget, Area area, Color color,
                 WidgetMood mood) {
    switch (widget.kind) {
    case WidgetKind::slider: return draw_track(canvas, widget, area, color, mood.adjusting);
    case WidgetKind::toggle:
        if (!widget.marked) return;
        canvas.rect(area, color);
        if (widget.share > 0) canvas.fill_rect(shrunk(area, {2, 2}), color);
        return;
    case WidgetKind::bar: {
        canvas.rect(area, theme.dim);
        Area filled = shrunk(area, {1, 1});
        filled.width = std::max(rounded(filled.width * widget.share), widget.share > 0 ? 1 : 0);
        return canvas.fill_rect(filled, widget.color.value_or(theme.accent));
    }
    case WidgetKind::choice:
        draw_side_arrow(canvas, {area.x, area.y + area.height / 2}, -1, color);
        return draw_side_arrow(canvas, {area.right() - 1, area.y + area.height / 2}, 1, color);
    case WidgetKind::field:
    case WidgetKind::preview:
        return canvas.fill_rect({area.x, area.bottom() - 1, area.width, 1}, color.with_alpha(110));
    default: return;
    }
}

void draw_typing(Canvas& canvas, const WidgetPainter& painter, const Widget& field, Area box) {
    const Theme& theme = painter.theme;
    const std::string_view line = field.detail.text().plain();
    const auto width_to = [&](int end) {
        return measure_text(line.substr(0, static_cast<std::size_t>(end)), theme.style(white))
            .width;
    };
    const int x =
        box.x - hidden_before_caret(theme, line.substr(0, static_cast<std::size_t>(*field.caret)),
                                    box.width);
    const int caret = x + width_to(*field.caret);
    const int composing = x + width_to(*field.caret - field.composed);
    Canvas inside = canvas.clipped(shrunk(box, {-1, -1}));
    inside.text({x, box.y}, line, theme.style(theme.text));
    inside.fill_rect({composing, box.bottom() - 1, caret - composing, 1}, theme.accent);
    if (rounded(3 * painter.seconds) % 3 != 2)
        inside.fill_rect({caret - 1, box.y + 1, 1, box.height - 2}, theme.accent);
}

/// With the names on the viewer's own devices. Not if they are too long for the row.
bool draw_own_names(Canvas& canvas, const Theme& theme, const Widget& binding,
                    const WidgetParts& parts, Color color) {
    std::string names;
    for (const std::optional<Source>& source : {binding.key, binding.button}) {
        if (source)
            names +=
                (names.empty() ? "" : "  /  ") + legible_name(*source, binding.number, theme.font);
    }
    TextStyle style = theme.style(color, Align::right);
    const bool is_below = parts.detail.y >= parts.text.bottom();
    const int label = is_below ? 0 : binding.text.fitted(parts.text.width).size().width + 2;
    style.width = std::max(parts.detail.right() - parts.text.x - label, 1);
    if (names.empty() || measure_text(names, style).height > parts.detail.height) return false;
    canvas.text({parts.detail.right(), parts.detail.y}, names, style);
    return true;
}

void draw_custom(Canvas& canvas, const WidgetPainter& painter, const Widget& widget, Area area,
                 bool focused) {
    if (!widget.custom) return;
    Canvas cell = canvas.clipped(area).seen_from(-area.corner());
    painter.custom(cell, {*widget.custom, area.size(), focused});
}

} // namespace

void draw_picture_in(Canvas& canvas, const Picture& picture, Area area, double alpha) {
    if (area.empty()) return;
    const Vec2 size = to_vec(picture.size());
    canvas.draw(picture, area.corner(),
                {.scale = {area.width / size.x, area.height / size.y}, .alpha = alpha});
}

void WidgetPainter::draw_thing(Canvas& canvas, const Widget& slot, Area area,
                               WidgetMood mood) const {
    const WidgetParts parts = parts_of(slot, metrics, area);
    draw_picture_in(canvas, slot.picture, parts.picture, mood.emptied || slot.disabled ? 0.3 : 1);
    if (mood.emptied) return;
    draw_custom(canvas, *this, slot, area, mood.focused);
    for (const Point shift : {Point{-1, 0}, {1, 0}, {0, -1}, {0, 1}})
        slot.detail.draw(canvas, parts.detail.moved(shift),
                         {.seconds = seconds, .color = theme.panel});
    slot.detail.draw(canvas, parts.detail,
                     {.seconds = seconds, .color = slot.color.value_or(theme.text)});
}

void WidgetPainter::draw(Canvas& canvas, const Widget& widget, Area area, WidgetMood mood) const {
    const Inks inks = draw_background(canvas, *this, widget, area, mood.focused);
    if (widget.kind == WidgetKind::slot) return draw_thing(canvas, widget, area, mood);
    const WidgetParts parts = parts_of(widget, metrics, area);
    draw_custom(canvas, *this, widget, area, mood.focused);
    draw_picture_in(canvas, widget.picture, parts.picture, widget.disabled ? 0.5 : 1);
    widget.text.draw(canvas, parts.text, {.seconds = seconds, .color = inks.text});
    draw_gadget(canvas, theme, widget, parts.gadget, inks.text, mood);
    if (widget.caret) return draw_typing(canvas, *this, widget, parts.detail);
    if (widget.kind == WidgetKind::binding &&
        draw_own_names(canvas, theme, widget, parts, inks.detail))
        return;
    widget.detail.draw(canvas, parts.detail, {.seconds = seconds, .color = inks.detail});
}

} // namespace troupe::detail::gui
