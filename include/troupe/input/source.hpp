#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace troupe {

// clang-format off
/// A place on the keyboard, named as on a US one, so WASD keeps its shape on every layout. The
/// values are USB HID usages.
enum class Key : std::uint8_t {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    one, two, three, four, five, six, seven, eight, nine, zero,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    insert = 73, home, page_up, del, end, page_down, right, left, down, up,
    keypad_enter = 88, keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7,
    keypad_8, keypad_9, keypad_0,
    left_ctrl = 224, left_shift, left_alt, right_ctrl = 228, right_shift, right_alt,
};

enum class Mouse : std::uint8_t { left, middle, right };

/// A gamepad's buttons, by their places on an Xbox pad. A trigger, or a stick pushed one way, is one too.
enum class Pad : std::uint8_t {
    a, b, x, y, back, guide, start, left_click, right_click, left_shoulder, right_shoulder,
    up, down, left, right,
    stick_left, stick_right, stick_up, stick_down, aim_left, aim_right, aim_up, aim_down,
    left_trigger, right_trigger,
};
// clang-format on

/// Anything that can be held down.
struct Source {
    enum class Device : std::uint8_t { keyboard, mouse, pad };

    // NOLINTBEGIN(*-explicit-*): a key or a button is a source
    constexpr Source(Key key) : device(Device::keyboard), code(static_cast<std::uint8_t>(key)) {}
    constexpr Source(Mouse button)
        : device(Device::mouse), code(static_cast<std::uint8_t>(button)) {}
    constexpr Source(Pad button) : device(Device::pad), code(static_cast<std::uint8_t>(button)) {}
    // NOLINTEND(*-explicit-*)

    /// From the numbers of a device and a code. Empty if they name nothing.
    static std::optional<Source> from(int device, int code);

    constexpr bool operator==(const Source&) const = default;
    /// "Space", "Left click", "Pad A": as on a US keyboard and an Xbox pad, and so the same on
    /// every machine. For a player to read, `prompt` has the name on their own.
    std::string name() const;

    Device device;
    std::uint8_t code;

    TROUPE_FIELDS(device, code)
};

} // namespace troupe
