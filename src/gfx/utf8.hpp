#pragma once

#include <bit>
#include <string_view>

namespace troupe::detail {

inline constexpr char32_t replacement_character = 0xfffd;

/// Takes the first character off a text that is not empty. A bad byte is a character of its own.
constexpr char32_t take_character(std::string_view& text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
    char32_t character = byte(0) & (0x7fU >> length);
    bool valid = length != 1 && length <= 4 && length <= text.size();
    for (std::size_t i = 1; valid && i < length; ++i) {
        valid = byte(i) >> 6 == 2;
        character = character << 6 | (byte(i) & 0x3fU);
    }
    text.remove_prefix(valid && length > 0 ? length : 1);
    return valid ? character : replacement_character;
}

} // namespace troupe::detail
