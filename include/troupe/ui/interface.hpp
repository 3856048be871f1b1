#pragma once

#include <troupe/context/context.hpp>
#include <troupe/core/boxed.hpp>
#include <troupe/ui/theme.hpp>
#include <troupe/ui/widgets.hpp>

namespace troupe {

struct InterfaceDef {
    Theme theme{};
    /// Holds the widgets that are in no window of their own.
    WindowPlace window{};
    /// Without it, any player can work it.
    std::optional<int> player{};
    /// Only the mouse and a finger work it: for buttons over a game that has the keys and pads.
    bool pointer_only = false;

    TROUPE_FIELDS(theme, window, player, pointer_only)
};

/// A widget that the game draws in.
struct CustomCell {
    /// Its `WidgetDef::custom`.
    int number = 0;
    Size size{};
    bool focused = false;
};

/// Widgets for keys, pad, mouse and touch. They are whatever each tick asks for:
///
///     Ui ui = screen.begin(ctx);
///     ui.field("Name", name);
///     if (ui.button("Play", {.disabled = name.empty()})) scenes(ctx).go<Level>(name);
///
/// It holds only what is on the screen, and what the player is in the middle of.
class Interface {
public:
    Interface();
    explicit Interface(InterfaceDef def);
    Interface(const Interface& other);
    Interface(Interface&& other) noexcept;
    Interface& operator=(const Interface& other);
    Interface& operator=(Interface&& other) noexcept;
    ~Interface();

    /// Once in each tick. A tick takes no input unless the one before asked for widgets, so the
    /// press that opens an interface does not also work it.
    Ui begin(Context& ctx);
    /// In place of `begin`, to take no input: for a status bar, or while another has the player.
    Ui show(Context& ctx);
    /// From the next `begin` on.
    void set_theme(Theme theme);

    /// Whether it has the pointer: that is over a window or began a press there, or a question is
    /// open. A game that plays on behind it can then leave the click alone.
    bool has_pointer() const;
    /// Where the first widget with that label is seen, in the canvas's pixels: for a test to click
    /// on, or a tutorial to point at. Empty if it is out of view.
    std::optional<Area> area_of(std::string_view label) const;
    std::optional<Area> area_of_slot(int number) const;
    /// The label of the widget that has the focus, in the question or keyboard if one is open.
    std::string focused_label() const;

    void draw(Canvas& canvas) const;
    /// `custom(Canvas&, const CustomCell&)` is called for each such widget in view, over its
    /// background, with a canvas that has its corner at (0, 0) and is clipped to it.
    void draw(Canvas& canvas, detail::Callback<Canvas&, const CustomCell&> custom) const;

    Value described() const;
    std::size_t heap_bytes() const;

private:
    friend class detail::gui::InterfaceState;

    Boxed<detail::gui::InterfaceState> state_;
};

} // namespace troupe
