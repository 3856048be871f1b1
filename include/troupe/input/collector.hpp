#pragma once

#include <troupe/input/devices.hpp>
#include <troupe/input/input.hpp>

#include <span>
#include <string>

namespace troupe {

/// Gathers what devices do between ticks, and hands it over as one frame for each tick.
class InputCollector {
public:
    /// The platform's number for a pad. It may change when the pad is plugged in again.
    using PadId = int;

    /// With the game's own bindings, before the player has changed any.
    explicit InputCollector(ControlMap defaults);

    const ControlMap& map() const { return map_; }
    /// If it is another map, releases all that is held, since that may now mean something else.
    void set_map(const ControlMap& map);

    /// A key or a mouse button. Repeats are ignored.
    void set_button(Source source, bool down);
    void move_mouse(Point at, int player = 0);
    void turn_wheel(int notches, int player = 0) { frame_of(player).wheel += notches; }
    /// The window lost focus, and will not hear of the keys going up.
    void release_all();

    /// A finger is the mouse with its left button. The frame in which it lands or lifts has it at
    /// that very place, so what it does next may wait for the next frame.
    void touch(Point at, int player = 0) { add_touch({Touch::Kind::land, at}, player); }
    void drag(Point at, int player = 0) { add_touch({Touch::Kind::drag, at}, player); }
    void lift(int player = 0) { add_touch({Touch::Kind::lift}, player); }

    /// Who may type from now on. While one of them has the keyboard, its keys fire no actions.
    void set_text_requests(std::span<const TextRequest> requests);
    /// That of the player who has the keyboard: the lowest, but for later players who use a pad.
    const std::optional<TextRequest>& keyboard_request() const { return keyboard_request_; }
    /// Each does nothing unless that player may type. Typed text takes the place of composed text.
    void type(std::string_view text, int player = 0);
    void type(EditKey key, int player = 0);
    void compose(std::string_view text, int player = 0);
    /// What a key does in a field, if it types nothing.
    static std::optional<EditKey> edit_key_of(Key key, bool with_shift = false);

    /// Gives the pad to the player who lost one of that model, or else to the first with none.
    void connect_pad(PadId pad, std::string model, PadFamily family = PadFamily::xbox);
    void disconnect_pad(PadId pad);
    /// Those before that player get no pad. If it changes, each pad moves as far and lets go of all
    /// that it held.
    void set_first_pad_player(int player);
    void set_pad_button(PadId pad, Pad button, bool down);
    /// `axis` is x and y of the left stick, then of the right (-1 to 1), then the triggers (0 to
    /// 1).
    void set_pad_axis(PadId pad, int axis, double value);

    /// Holds an action with no device: for input files and tests.
    void set_action(Actions action, int player, bool down);
    /// The same by name, which may also be one that only menus have.
    void set_action(std::string_view name, int player, bool down);
    void set_stick(int player, int axis, double value);
    /// As if the player had pressed something on it.
    void use_device(Source::Device device, int player);
    /// As if they had touched the screen, beside the picture.
    void use_touch(int player = 0);

    /// A key or a mouse button, as it is now.
    bool is_down(Source source) const;
    Point mouse() const { return Input(map_, frame_).mouse(); }

    std::optional<PadId> pad_of(int player) const;
    /// What no frame has, since it is only for drawing.
    Devices& devices() { return devices_; }
    const Devices& devices() const { return devices_; }

    /// Everything since the last call.
    InputFrame take_frame();
    /// Drops all that has happened since, and keeps what is held.
    void forget_taps();

private:
    struct Touch {
        enum class Kind : std::uint8_t { land, drag, lift };

        Kind kind = Kind::land;
        Point at{};
    };
    struct Seat {
        std::string model;
        PadId pad = -1;
        std::vector<Source> down;
        Actions scripted;
        Actions scripted_tabs; // with the menus' bits
        std::vector<Touch> waiting_touches;
        bool has_touched = false; // a finger has landed or lifted in this frame
        bool may_type = false;
    };

    Seat& seat(int player);
    PlayerFrame& frame_of(int player);
    int player_of(PadId pad) const;
    void seat_pad(int player, PadId pad, std::string model, PadFamily family);
    void unseat_pad(int player);
    void set_held(std::vector<Source>& down, Source source, bool held, int player);
    void note_press(Source source, int player);
    void note_typing(int player);
    void refresh();
    void add_touch(Touch touch, int player);
    void play_touches(int player);
    Typing* typing_of(int player);

    ControlMap defaults_;
    ControlMap map_;
    std::vector<ControlMap::Binding> menu_bindings_;
    std::vector<Source> down_;
    std::vector<Source> muted_; // keys that were down during typing, until they go up
    std::optional<TextRequest> keyboard_request_;
    std::vector<Seat> seats_;
    int first_pad_player_ = 0;
    InputFrame frame_;
    Devices devices_;
};

} // namespace troupe
