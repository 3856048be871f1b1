#pragma once

#include <troupe/ui/interface.hpp>

namespace troupe {

struct MenuDef {
    Text title{};
    Theme theme{};
    /// This and `top` are in the canvas's pixels, also with a detailed theme. A long row widens it.
    int width = 120;
    /// Of the panel. Without it, the menu is in the middle of the canvas.
    std::optional<int> top{};
    /// Without it, any player can work it.
    std::optional<int> player{};

    TROUPE_FIELDS(title, theme, width, top, player)
};

/// An `Interface` that is a plain column of rows. In each tick call `begin`, and then one function
/// for each row:
///
///     menu.begin(ctx);
///     if (menu.button(ctx, "Play")) scenes(ctx).go<Level>();
///
/// Up and down move, left and right slide, and jump, start, a click or a tap chooses.
class Menu {
public:
    explicit Menu(MenuDef def = {});

    /// What it gives can add any other widget as a row.
    Ui begin(Context& ctx) { return begin(ctx, title_); }
    /// With a title that can change, as a translated one does.
    Ui begin(Context& ctx, const Text& title);
    /// Whether it was just chosen.
    bool button(Context& ctx, const Text& label);
    /// For a value from 0 to 1, in tenths. Whether it has just changed.
    bool slider(Context& ctx, const Text& label, double& value);
    /// For a value that choosing, left or right flips. Whether it has just changed.
    bool toggle(Context& ctx, const Text& label, bool& value);
    /// With other words than On and Off.
    bool toggle(Context& ctx, const Text& label, bool& value, const Text& on,
                const Text& off = "Off");
    /// Shows what an action is bound to. Once chosen, it takes the next key or button.
    void binding(Context& ctx, const Text& label, std::string_view action, int player = 0);
    /// Whether the player has just pressed back.
    bool cancelled() const;
    int selected() const;

    const Interface& widgets() const { return interface_; }
    void draw(Canvas& canvas) const { interface_.draw(canvas); }

private:
    Text title_;
    Interface interface_;

    TROUPE_FIELDS(title_, interface_)
};

} // namespace troupe
