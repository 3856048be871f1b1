#pragma once

#include "ui/interface/label.hpp"

#include <troupe/input/source.hpp>
#include <troupe/ui/widgets.hpp>

namespace troupe::detail::gui {

/// The same from tick to tick, and never 0.
using WidgetId = std::uint64_t;

enum class WidgetKind : std::uint8_t {
    // Groups.
    window,
    panel,
    column,
    row,
    grid,
    list,
    item,
    // Those that only show something.
    title,
    label,
    picture,
    space,
    bar,
    preview, // of a field, on the screen's keyboard
    // Controls.
    button,
    toggle,
    slider,
    choice,
    binding,
    field,
    tab,
    slot,
};

constexpr bool is_group(WidgetKind kind) { return kind <= WidgetKind::item; }
constexpr bool is_control(WidgetKind kind) { return kind >= WidgetKind::button; }
constexpr bool is_field(WidgetKind kind) {
    return kind == WidgetKind::field || kind == WidgetKind::preview;
}
constexpr bool is_scroller(WidgetKind kind) {
    return kind == WidgetKind::window || kind == WidgetKind::list;
}

/// All of a widget but its texts.
struct WidgetTraits {
    WidgetKind kind = WidgetKind::space;
    WidgetId id = 0;
    int parent = -1;

    Picture picture{};
    Size size{};
    std::optional<Color> color{};
    std::optional<int> custom{};
    bool grow = false;
    bool disabled = false;
    bool has_tooltip = false;

    /// Whether a toggle has a box, whether a tab is the open one, whether a binding is listening.
    bool marked = false;
    /// How full a bar, a slider or a toggle's box is.
    double share = 0;
    /// Of a slider's steps, or a list's items.
    int count = 0;
    /// An item's index, a slot's number, or a binding's player.
    int number = 0;
    /// Room kept for the detail, so that nothing moves when that changes.
    int detail_room = 0;
    /// In bytes of the detail of a field that takes text. What is being composed ends there.
    std::optional<int> caret{};
    int composed = 0;
    /// Of a binding. Only `draw` may name them, since the names differ between machines.
    std::optional<Source> key{};
    std::optional<Source> button{};

    int gap = 0;
    int columns = 1;
    int rows = 0;
    WindowPlace window{};

    TROUPE_FIELDS(kind, id, parent, picture, size, color, custom, grow, disabled, has_tooltip,
                  marked, share, count, number, detail_room, caret, composed, key, button, gap,
                  columns, rows, window)
};

/// One thing that a tick asked for.
struct Widget : WidgetTraits {
    Label text;
    Label detail;

    const WidgetTraits& traits() const { return *this; }
    bool takes_focus() const { return is_control(kind) || has_tooltip; }
    bool is_closed_tab() const { return kind == WidgetKind::tab && !marked; }
    /// Whether it is a slot with something to pick up.
    bool holds_thing() const {
        return kind == WidgetKind::slot && (custom || !picture.size().empty());
    }

    TROUPE_FIELDS(traits(), text, detail)
};

} // namespace troupe::detail::gui
