#include <troupe/input/source.hpp>

#include <array>
#include <string_view>

namespace troupe {
namespace {

// clang-format off
constexpr std::array<std::string_view, 18> keys_from_enter{
    "Enter", "Esc", "Backspace", "Tab", "Space", "-", "=", "[", "]", "\\", "#", ";", "'", "`", ",",
    ".", "/", "Caps Lock"};
constexpr std::array<std::string_view, 19> keys_after_f12{
    "Print", "Scroll Lock", "Pause", "Insert", "Home", "Page Up", "Delete", "End", "Page Down",
    "→", "←", "↓", "↑", "Num Lock", "Num /", "Num *", "Num -", "Num +", "Num Enter"};
constexpr std::array<std::string_view, 8> modifiers{
    "Left Ctrl", "Left Shift", "Left Alt", "Left Meta",
    "Right Ctrl", "Right Shift", "Right Alt", "Right Meta"};
constexpr std::array<std::string_view, 3> mouse_buttons{"Left click", "Middle click", "Right click"};
constexpr std::array<std::string_view, 25> pad_buttons{
    "Pad A", "Pad B", "Pad X", "Pad Y", "Back", "Guide", "Start", "L3", "R3", "LB", "RB",
    "Pad ↑", "Pad ↓", "Pad ←", "Pad →", "Stick ←", "Stick →", "Stick ↑", "Stick ↓",
    "Aim ←", "Aim →", "Aim ↑", "Aim ↓", "LT", "RT"};
// clang-format on

std::string numbered(std::string stem, int number) { return stem += std::to_string(number); }

std::string name_of(Key key) {
    const auto from = [&](Key first) { return static_cast<int>(key) - static_cast<int>(first); };
    const auto within = [&](Key first, Key last) { return key >= first && key <= last; };
    if (within(Key::a, Key::z)) return {static_cast<char>('A' + from(Key::a))};
    if (within(Key::one, Key::zero)) return std::to_string((from(Key::one) + 1) % 10);
    if (within(Key::enter, Key::caps_lock))
        return std::string(keys_from_enter.at(from(Key::enter)));
    if (within(Key::f1, Key::f12)) return numbered("F", from(Key::f1) + 1);
    if (within(Key::f12, Key::keypad_enter))
        return std::string(keys_after_f12.at(from(Key::f12) - 1));
    if (within(Key::keypad_1, Key::keypad_0))
        return numbered("Num ", (from(Key::keypad_1) + 1) % 10);
    if (key >= Key::left_ctrl && from(Key::left_ctrl) < std::ssize(modifiers))
        return std::string(modifiers.at(from(Key::left_ctrl)));
    return numbered("Key ", static_cast<int>(key));
}

} // namespace

std::optional<Source> Source::from(int device, int code) {
    if (code < 0) return {};
    if (device == 0 && code < 256) return static_cast<Key>(code);
    if (device == 1 && code < std::ssize(mouse_buttons)) return static_cast<Mouse>(code);
    if (device == 2 && code < std::ssize(pad_buttons)) return static_cast<Pad>(code);
    return {};
}

std::string Source::name() const {
    if (device == Device::keyboard) return name_of(static_cast<Key>(code));
    return std::string(device == Device::mouse ? mouse_buttons.at(code) : pad_buttons.at(code));
}

} // namespace troupe
