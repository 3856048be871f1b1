#include <troupe/input/devices.hpp>

#include <string_view>

namespace troupe {
namespace {

// From `Pad::a` to `Pad::right_shoulder`, and then the triggers.
using PadNames = std::array<std::string_view, 13>;
// clang-format off
constexpr PadNames playstation_names{
    "Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3", "R3", "L1", "R1", "L2", "R2"};
constexpr PadNames nintendo_names{
    "Pad B", "Pad A", "Pad Y", "Pad X", "Minus", "Home", "Plus", "L3", "R3", "L", "R", "ZL", "ZR"};
// clang-format on

// The top row goes by its digits everywhere, though a French one needs Shift to type them.
bool varies_by_layout(Key key) {
    constexpr int beside_left_shift = 100;
    return (key >= Key::a && key <= Key::z) || (key >= Key::minus && key <= Key::slash) ||
           static_cast<int>(key) == beside_left_shift;
}

// Keyboards for other scripts have the US letters on them as well.
bool is_latin_mark(char32_t c) { return (c > ' ' && c < 0x7f) || (c > 0xa0 && c < 0x250); }

char32_t capital_of(char32_t c) {
    const auto within = [&](char32_t first, char32_t last) { return c >= first && c <= last; };
    if (within('a', 'z') || (within(U'à', U'þ') && c != U'÷')) return c - 32;
    if (c == U'ı') return 'I';
    // Further on, each small letter follows its capital.
    if (within(U'Ā', U'ķ') || within(U'Ŋ', U'ŷ') || within(U'Ș', U'ț')) return c - c % 2;
    if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return c - (c + 1) % 2;
    return c;
}

std::string utf8_of(char16_t c) {
    if (c < 0x80) return {static_cast<char>(c)};
    return {static_cast<char>(0xc0 | c >> 6), static_cast<char>(0x80 | (c & 0x3f))};
}

} // namespace

Devices::Seat Devices::of(int player) const {
    const auto index = static_cast<std::size_t>(player);
    return index < seats_.size() ? seats_[index] : Seat{};
}

Devices::Seat& Devices::seat(int player) {
    const auto index = static_cast<std::size_t>(player);
    if (index >= seats_.size()) seats_.resize(index + 1);
    return seats_[index];
}

Source::Device Devices::last_used(int player) const {
    const Seat own = of(player);
    return own.pressed.value_or(own.has_pad ? Source::Device::pad : Source::Device::keyboard);
}

void Devices::note_press(int player, Source::Device device) {
    seat(player).pressed = device;
    seat(player).touched = false;
}

void Devices::note_touch(int player) {
    seat(player).pressed = Source::Device::mouse;
    seat(player).touched = true;
}

void Devices::set_pad(int player, std::optional<PadFamily> family) {
    Seat& own = seat(player);
    own.has_pad = family.has_value();
    own.family = family.value_or(own.family);
    if (!family && own.pressed == Source::Device::pad) own.pressed.reset();
}

void Devices::set_key_character(Key key, char32_t character) {
    if (!varies_by_layout(key)) return;
    marks_.at(static_cast<std::size_t>(key)) =
        static_cast<char16_t>(is_latin_mark(character) ? capital_of(character) : 0);
}

std::string Devices::name(Source source, int player) const {
    const std::size_t code = source.code;
    if (source.device == Source::Device::keyboard && code < marks_.size() && marks_[code] != 0)
        return utf8_of(marks_[code]);
    const PadFamily family = pad_family(player);
    if (source.device != Source::Device::pad || family == PadFamily::xbox) return source.name();

    const PadNames& names = family == PadFamily::nintendo ? nintendo_names : playstation_names;
    const auto button = static_cast<Pad>(code);
    if (button <= Pad::right_shoulder) return std::string(names.at(code));
    if (button < Pad::left_trigger) return source.name();
    return std::string(names.at(button == Pad::left_trigger ? 11 : 12));
}

} // namespace troupe
