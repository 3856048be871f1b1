#pragma once

#include <troupe/context/context.hpp>
#include <troupe/ui/theme.hpp>

namespace troupe {

struct MenuDef {
    std::string title{};
    Theme theme{};
    /// This and `top` are in the canvas's pixels, also with a detailed theme.
    int width = 120;
    /// Of the panel. Without it, the menu is in the middle of the canvas.
    std::optional<int> top{};
    /// Without it, any player can work it.
    std::optional<int> player{};

    TROUPE_FIELDS(title, theme, width, top, player)
};

/// A list for keys, pad and mouse. In each tick call `begin`, and then one function for each row:
///
///     menu.begin(ctx);
///     if (menu.button(ctx, "Play")) scenes(ctx).go<Level>();
///
/// Up and down move, left and right slide, and jump, start or a click chooses.
class Menu {
public:
    explicit Menu(MenuDef def = {}) : def_(std::move(def)) {}

    void begin(Context& ctx);
    /// Whether it was just chosen.
    bool button(Context& ctx, std::string label);
    /// For a value from 0 to 1, in tenths. Whether it has just changed.
    bool slider(Context& ctx, std::string label, double& value);
    /// For a value that choosing, left or right flips. Whether it has just changed.
    bool toggle(Context& ctx, std::string label, bool& value, std::string_view on = "On",
                std::string_view off = "Off");
    /// Shows what an action is bound to. Once chosen, it takes the next key or button.
    void binding(Context& ctx, std::string label, std::string_view action, int player = 0);
    /// Whether the player has just pressed back.
    bool cancelled() const { return cancelled_; }
    int selected() const { return selected_; }

    void draw(Canvas& canvas) const;

private:
    struct Row {
        std::string label;
        std::string detail{};
        std::optional<double> value{};
        // Of a binding. Only `draw` may name them, since the names differ between machines.
        std::optional<Source> key{};
        std::optional<Source> button{};
        int player = 0;

        TROUPE_FIELDS(label, detail, value, key, button, player)
    };
    struct Layout;

    /// In pixels that are `detail` times finer than that canvas's.
    Layout layout(Size canvas, int detail) const;
    std::string detail_of(const Row& row) const;
    void draw_rows(Canvas& canvas, const Layout& places) const;
    void follow_keys(const Input& given);
    void follow_mouse(const Input& input, const Layout& places);
    std::size_t row_count() const;
    /// Whether it is the selected one.
    bool add(Row row);

    MenuDef def_;

    std::vector<Row> rows_; // those asked for in this tick, and then the last tick's later ones
    std::size_t asked_ = 0;
    bool may_have_returned_ = false; // this tick may have ended before it asked for all its rows
    int selected_ = 0;
    int first_shown_ = 0;
    int held_ticks_ = 0;
    int listening_ = 0; // ticks left in which to press a key for a binding
    bool dragging_ = false;
    std::optional<Point> mouse_;

    // What this tick's input asks of the selected row.
    bool chosen_ = false;
    bool cancelled_ = false;
    int slide_ = 0;
    std::optional<double> slide_to_;
    std::optional<Source> heard_;

    TROUPE_FIELDS(def_, rows_, asked_, may_have_returned_, selected_, first_shown_, held_ticks_,
                  listening_, dragging_, mouse_, chosen_, cancelled_, slide_, slide_to_, heard_)
};

} // namespace troupe
