#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string_view>

namespace troupe::detail {

/// Takes the first code point off a text that is not empty. Where UTF-8 allows none, as for a
/// surrogate or a form that is too long, it takes one byte and gives nothing.
constexpr std::optional<char32_t> take_code_point(std::string_view& text) {
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
    char32_t code = byte(0) & (0x7fU >> length);
    bool valid = length != 1 && length <= 4 && length <= text.size();
    for (std::size_t i = 1; valid && i < length; ++i) {
        valid = byte(i) >> 6 == 2;
        code = code << 6 | (byte(i) & 0x3fU);
    }
    valid = valid && code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    text.remove_prefix(valid && length > 0 ? length : 1);
    return valid ? std::optional(code) : std::nullopt;
}

} // namespace troupe::detail
