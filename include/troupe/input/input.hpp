#pragma once

#include <troupe/core/geometry.hpp>
#include <troupe/input/control_map.hpp>

#include <array>

namespace troupe {

/// All that one tick learns from one player.
struct PlayerFrame {
    /// Down as the tick begins.
    Actions held{};
    /// Went down, or up, since the tick before. A quick tap is in both and not in `held`.
    Actions pressed{};
    Actions released{};
    /// x and y of the left stick, then of the right, from -127 to 127.
    std::array<std::int8_t, 4> sticks{};
    bool has_pad = false;
    bool lost_pad = false;
    /// In the canvas's pixels.
    Point mouse{};
    /// Notches since the tick before.
    int wheel = 0;
    /// The first key or button that went down since the tick before, bound or not.
    std::optional<Source> source{};

    bool operator==(const PlayerFrame&) const = default;
};

/// All that one tick learns from the players.
struct InputFrame {
    std::vector<PlayerFrame> players;

    bool operator==(const InputFrame&) const = default;
    /// Forgets all that lasts one tick, which leaves the next frame if nothing happens.
    void settle();
    /// Takes on what happened in an earlier frame that no tick saw.
    void add_missed(const InputFrame& earlier);
    /// Makes a press or a release of each action that is not held as it was in the frame before.
    void add_changes_since(const InputFrame& before);
};

/// Reads one tick's input. An unknown action is refused; a player who is not there does nothing.
class Input {
public:
    Input(const ControlMap& map, const InputFrame& frame) : map_(&map), frame_(&frame) {}

    /// True in every tick that the action was down for, however briefly.
    bool held(std::string_view action, int player = 0) const;
    /// True in exactly one tick for each press, or each release.
    bool pressed(std::string_view action, int player = 0) const;
    bool released(std::string_view action, int player = 0) const;
    /// -1, 0 or 1 on each axis, from left, right, up and down. Opposites cancel.
    Point direction(int player = 0) const;
    /// The left and the right stick, each axis from -1 to 1, and exactly 0 at rest.
    Vec2 stick(int player = 0) const;
    Vec2 aim(int player = 0) const;
    bool has_pad(int player = 0) const { return of(player).has_pad; }
    /// True in the one tick after the player's pad was unplugged: the moment to pause.
    bool lost_pad(int player = 0) const { return of(player).lost_pad; }

    /// In the canvas's pixels. It can be outside the canvas. A machine's mouse is its player 0's.
    Point mouse(int player = 0) const { return of(player).mouse; }
    /// Notches since the last tick, positive away from the player.
    int wheel(int player = 0) const { return of(player).wheel; }

    /// A key or button that was just pressed, bound or not: for rebinding, and "press any key".
    std::optional<Source> any_pressed() const;
    /// The same from one player's devices. A machine's keyboard is its player 0's.
    std::optional<Source> any_pressed(int player) const { return of(player).source; }

    const ControlMap& map() const { return *map_; }
    const InputFrame& frame() const { return *frame_; }
    PlayerFrame of(int player) const;

private:
    const ControlMap* map_;
    const InputFrame* frame_;
};

} // namespace troupe
