#pragma once

#include <troupe/core/detail/callback.hpp>
#include <troupe/gfx/font.hpp>
#include <troupe/text/text.hpp>

#include <optional>

namespace troupe {

class Context;

namespace detail::gui {
class InterfaceState;
} // namespace detail::gui

/// What any widget can be given. Sizes are in the interface's pixels, before the theme's scale.
struct WidgetDef {
    /// Before the label, or in the middle of a slot.
    Picture picture{};
    /// At the right, or in the corner of a slot: a price, a count.
    Text detail{};
    /// Shown once the focus has rested on it. A label that has one can take the focus.
    Text tooltip{};
    /// It takes the focus, so that its tooltip can be read, and does nothing.
    bool disabled = false;
    /// For a button or a slot: it is chosen only once the player has answered Yes to this.
    Text question{};
    /// The least that it takes, where there is room.
    Size size{};
    /// In a row, the spare width goes only to those that have this, if any has.
    bool grow = false;
    std::optional<Align> align{};
    /// Of its text, or of what fills a bar.
    std::optional<Color> color{};
    /// It takes the focus in the tick that this turns true. A field also begins to take text.
    bool focus = false;
    /// A widget is known by its place among its neighbours, and never by its text. With a key, it
    /// keeps the focus when they come and go.
    std::optional<int> key{};
    /// A number of the game's own, with which `Interface::draw` has the game draw in it.
    std::optional<int> custom{};
};

/// For a row, a column, a grid or a panel.
struct GroupDef {
    /// Between its widgets.
    int gap = 2;
    /// These three are as in `WidgetDef`.
    Size size{};
    bool grow = false;
    std::optional<int> key{};
};

struct ListDef {
    /// How many it shows, where there is room. 0 for as many as it has.
    int rows = 0;
    /// More than one make it a grid.
    int columns = 1;
    /// The least. Without it, the list widens as wider items come into view.
    int width = 0;
    /// That item takes the focus, and is scrolled to, whenever this changes.
    std::optional<int> focus{};
    std::optional<int> key{};
};

/// Where a window lies. It is always kept on the canvas, and scrolls if it is too high for that.
/// These are in the canvas's pixels, whatever the theme.
struct WindowPlace {
    /// From {0, 0}, the top left corner, to {1, 1}.
    Vec2 anchor{0.5, 0.5};
    /// Labels wrap to it, and other widgets widen it. 0 for as wide as they all need.
    int width = 0;
    /// In place of the anchor's y.
    std::optional<int> top{};
    /// Kept clear at the canvas's edges.
    int margin = 0;
    /// Without a frame, only its widgets are drawn.
    bool framed = true;

    TROUPE_FIELDS(anchor, width, top, margin, framed)
};

struct SliderRange {
    double low = 0;
    double high = 1;
    int steps = 10;
};

/// The numbers of two slots.
struct SlotDrop {
    int from = 0;
    int to = 0;

    bool operator==(const SlotDrop&) const = default;

    TROUPE_FIELDS(from, to)
};

/// Asks for the widgets of an `Interface` in one tick, and tells what the player did with each. It
/// is a passing view, so keep none beyond the tick.
class Ui {
public:
    /// A lambda that asks for a group's widgets. It is called at once.
    using Content = detail::Callback<>;

    Ui(detail::gui::InterfaceState& state, Context& ctx) : state_(&state), ctx_(&ctx) {}

    void title(const Text& text);
    void label(const Text& text, const WidgetDef& def = {});
    /// It shrinks if it is wider than its room.
    void picture(const Picture& picture, WidgetDef def = {});
    /// Filled by a share from 0 to 1.
    void bar(const Text& label, double share, const WidgetDef& def = {});
    /// Nothing: a gap of that `size`, or room for `custom` drawing.
    void space(const WidgetDef& def);

    /// Whether it was just chosen.
    bool button(const Text& label, const WidgetDef& def = {});

    // Each of these changes the value, and gives whether it has just done so.

    bool toggle(const Text& label, bool& value, const WidgetDef& def = {});
    /// With words in place of the box.
    bool toggle(const Text& label, bool& value, const Text& on, const Text& off,
                const WidgetDef& def = {});
    bool slider(const Text& label, double& value, const SliderRange& range = {},
                const WidgetDef& def = {});
    /// It shows the number.
    bool slider(const Text& label, int& value, int low, int high, const WidgetDef& def = {});
    /// One of several, in turn.
    bool choice(const Text& label, int& index, const std::vector<Text>& options,
                const WidgetDef& def = {});
    /// The first tabs of a tick also follow the shoulders, and Page Up and Down.
    bool tabs(int& index, const std::vector<Text>& names);
    /// Once chosen, it takes up to that many characters, and a pad gets a keyboard on the screen.
    bool field(const Text& label, std::string& value, int max_length = 32,
               const WidgetDef& def = {});

    /// Shows what an action is bound to. Once chosen, it takes the next key or button.
    void binding(const Text& label, std::string_view action, int player = 0,
                 const WidgetDef& def = {});

    /// A place for a thing that can be moved to another slot, and empty unless it has a picture or
    /// `custom` drawing. Its number is the game's own, and no other slot's. Gives whether the thing
    /// was used: picked up, and put down where it was.
    bool slot(int number, const WidgetDef& def = {});
    /// What was just moved. Moving the game's things is up to the game.
    std::optional<SlotDrop> dropped() const;
    /// The slot whose thing is in the player's hand: for disabling those that cannot take it.
    std::optional<int> carried() const;

    /// It goes on in another line when it is too wide.
    void row(Content content, const GroupDef& def = {});
    void column(Content content, const GroupDef& def = {});
    /// Cells of one width. It has fewer columns where those do not fit.
    void grid(int columns, Content content, const GroupDef& def = {});
    /// A column in a frame.
    void panel(Content content, const GroupDef& def = {});
    /// A column that lies by itself, over those asked for before it.
    void window(const WindowPlace& def, Content content);
    /// Scrolls through up to a million items of one height, each a row. `item(index)` is called
    /// only for those in view and a few more. Gives the one that has the focus.
    std::optional<int> list(int count, detail::Callback<int> item, const ListDef& def = {});

    /// Whether the widget that was last asked for has the focus.
    bool focused() const;
    /// Whether the player has just pressed back, with nothing in the interface to back out of.
    bool cancelled() const;
    /// Whether they have just ended a field with Enter or Done.
    bool submitted() const;
    /// Whether they have just pressed jump, action or start, or clicked or tapped anywhere.
    bool proceeded() const;

private:
    detail::gui::InterfaceState* state_;
    Context* ctx_;
};

} // namespace troupe
