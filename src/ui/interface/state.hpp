#pragma once

#include "ui/interface/focus.hpp"
#include "ui/interface/menu_keys.hpp"
#include "ui/interface/pointer.hpp"
#include "ui/interface/question.hpp"
#include "ui/interface/text_entry.hpp"
#include "ui/interface/widget_tree.hpp"

namespace troupe::detail::gui {

/// What this tick's input asks of the interface. The first group is for the focused widget.
struct Request {
    bool chosen = false;
    /// Its question was answered with Yes.
    bool confirmed = false;
    /// -1 for left.
    int slide = 0;
    bool repeated = false;
    std::optional<double> slide_to{};
    std::optional<Source> heard{};
    int player = 0;

    /// A field, and the text that it has just been given.
    WidgetId edited = 0;
    std::string text{};
    std::optional<SlotDrop> drop{};
    int tab = 0;
    bool cancelled = false;
    bool submitted = false;
    bool proceeded = false;
    bool start = false;
    bool action = false;

    TROUPE_FIELDS(chosen, confirmed, slide, repeated, slide_to, heard, player, edited, text, drop,
                  tab, cancelled, submitted, proceeded, start, action)
};

/// A thing that has been picked up from a slot.
struct Carried {
    /// As it was then, since a list may no longer ask for it.
    Widget slot{};
    /// Or else it is over the focus.
    bool at_pointer = false;

    TROUPE_FIELDS(slot, at_pointer)
};

/// All of an `Interface`. A tick begins by turning its input into a `Request`, against the widgets
/// that the player was shown. Then it asks for the widgets anew, and they act on that.
class InterfaceState {
public:
    explicit InterfaceState(InterfaceDef def) : def_(std::move(def)) {}
    static InterfaceState& of(Interface& owner) { return *owner.state_; }
    static const InterfaceState& of(const Interface& owner) { return *owner.state_; }

    /// Its rows are flat and close, the wheel moves among them, and its first tick can choose.
    void make_menu() { is_menu_ = true; }
    void set_theme(Theme theme) { next_theme_ = std::move(theme); }
    void begin(Context& ctx, bool listens);

    // For asking.

    /// It is valid until the next is added. The detail is left to the caller.
    Widget& add(Context& ctx, WidgetKind kind, const Text& label, const WidgetDef& def);
    void add_text_preview(Context& ctx, const TextEdit& edit);
    WidgetTree& tree() { return tree_; }
    Scrolls& scrolls() { return scrolls_; }
    /// An empty one, unless it is enabled and has the focus.
    const Request& request_for(const Widget& widget) const;
    /// As `Request::chosen`, but it first asks any question.
    bool is_chosen(Context& ctx, const Widget& widget, const Text& question);
    /// A widget has done something, with that sound.
    void acted(Context& ctx, const std::string& sound);
    /// How many have in this tick.
    int actions() const { return actions_; }
    /// The next control that is asked for takes the focus.
    void set_focus_on_next(bool on) { focus_on_next_ = on; }
    /// For the first to ask in a tick.
    int take_tab();
    void listen(int ticks) { listening_ = ticks; }
    void put_back() { carried_.reset(); }
    std::optional<TextEntry>& entry() { return entry_; }
    Focus& focus() { return focus_; }

    const InterfaceDef& def() const { return def_; }
    const Metrics& metrics() const { return metrics_; }
    const Request& request() const { return request_; }
    const Focus& focus() const { return focus_; }
    const Pointer& pointer() const { return pointer_; }
    const std::optional<Carried>& carried() const { return carried_; }
    bool is_menu() const { return is_menu_; }
    bool is_listening() const { return listening_ > 0; }
    /// Whether left and right are for the focused slider, though it has neighbours.
    bool is_adjusting() const { return adjusting_; }
    bool shows_focus() const { return shows_focus_; }
    /// Of the focused widget, on the canvas.
    Area focus_area() const { return focus_area_; }
    bool is_blank() const { return tree_.is_blank(); }
    int rate() const { return rate_; }
    double seconds() const { return seconds_; }
    /// Null unless one is showing.
    const Label* tooltip() const;
    /// The question or the keyboard that lies over it, or null.
    const Interface* popup() const;
    Layout layout() const { return {tree_.all(), metrics_, scrolls_}; }

private:
    void follow_input(Context& ctx, const Layout& layout);
    void follow_first_keys(Context& ctx);
    void follow_question(Context& ctx);
    void follow_listening(const Context& ctx);
    void follow_entry(Context& ctx, const Layout& layout);
    void follow_keys(const KeyPresses& keys, const Layout& layout);
    void follow_gesture(const Gesture& gesture, const Layout& layout);
    void follow_hand(Context& ctx, const Gesture& gesture, const Layout& layout);

    InterfaceDef def_;
    std::optional<Theme> next_theme_;
    bool is_menu_ = false;
    Metrics metrics_;
    int rate_ = 60;
    double seconds_ = 0;
    std::int64_t last_tick_ = 0;

    WidgetTree tree_;
    Scrolls scrolls_;
    Focus focus_;
    bool focus_on_next_ = false;
    bool shows_focus_ = true;
    Area focus_area_;
    MenuKeys keys_;
    Pointer pointer_;
    Request request_;
    int actions_ = 0;

    // What the player is in the middle of.
    Label tooltip_;
    bool hides_tooltip_ = false;
    bool adjusting_ = false;
    int listening_ = 0; // ticks left in which to press a key for a binding
    std::optional<Carried> carried_;
    std::optional<TextEntry> entry_;
    std::optional<Question> question_;

    TROUPE_FIELDS(def_, next_theme_, is_menu_, metrics_, rate_, seconds_, last_tick_, tree_,
                  scrolls_, focus_, focus_on_next_, shows_focus_, focus_area_, keys_, pointer_,
                  actions_, request_, tooltip_, hides_tooltip_, adjusting_, listening_, carried_,
                  entry_, question_)
};

} // namespace troupe::detail::gui
