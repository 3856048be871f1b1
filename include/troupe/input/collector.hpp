#pragma once

#include <troupe/input/devices.hpp>
#include <troupe/input/input.hpp>

#include <string>

namespace troupe {

/// Gathers what devices do between ticks, and hands it over as one frame for each tick.
class InputCollector {
public:
    /// The platform's number for a pad. It may change when the pad is plugged in again.
    using PadId = int;

    explicit InputCollector(ControlMap map) : map_(std::move(map)) {}

    const ControlMap& map() const { return map_; }
    /// If it is another map, releases all that is held, since that may now mean something else.
    void set_map(const ControlMap& map);

    /// A key or a mouse button. Repeats are ignored.
    void set_button(Source source, bool down);
    void move_mouse(Point at, int player = 0) { frame_of(player).mouse = at; }
    void turn_wheel(int notches, int player = 0) { frame_of(player).wheel += notches; }
    /// The window lost focus, and will not hear of the keys going up.
    void release_all();

    /// Gives the pad to the player who lost one of that model, or else to the first with none.
    void connect_pad(PadId pad, std::string model, PadFamily family = PadFamily::xbox);
    void disconnect_pad(PadId pad);
    void set_pad_button(PadId pad, Pad button, bool down);
    /// `axis` is x and y of the left stick, then of the right (-1 to 1), then the triggers (0 to
    /// 1).
    void set_pad_axis(PadId pad, int axis, double value);

    /// Holds an action with no device: for input files and tests.
    void set_action(Actions action, int player, bool down);
    void set_stick(int player, int axis, double value);

    /// A key or a mouse button, as it is now.
    bool is_down(Source source) const;
    Point mouse() const { return Input(map_, frame_).mouse(); }

    std::optional<PadId> pad_of(int player) const;
    /// What no frame has, since it is only for drawing.
    Devices& devices() { return devices_; }
    const Devices& devices() const { return devices_; }

    /// Everything since the last call.
    InputFrame take_frame();

private:
    struct Seat {
        std::string model;
        PadId pad = -1;
        std::vector<Source> down;
        Actions scripted;
    };

    Seat& seat(int player);
    PlayerFrame& frame_of(int player);
    int player_of(PadId pad) const;
    void set_held(std::vector<Source>& down, Source source, bool held, int player);
    void note_press(Source source, int player);
    void refresh();

    ControlMap map_;
    std::vector<Source> down_;
    std::vector<Seat> seats_;
    InputFrame frame_;
    Devices devices_;
};

} // namespace troupe
