#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// Stands for bytes that are not UTF-8.
inline constexpr char32_t replacement_character = 0xfffd;

namespace detail {
char32_t take_long_character(std::string_view& text);
} // namespace detail

/// Takes the first character off a text that is not empty. Each byte of a sequence that is cut off,
/// overlong or a surrogate gives `replacement_character`.
inline char32_t take_character(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    if (first >= 0x80) return detail::take_long_character(text);
    text.remove_prefix(1);
    return first;
}

/// The same from the end.
char32_t take_last_character(std::string_view& text);

/// A number that is no character gives `replacement_character`.
std::string to_utf8(char32_t character);
std::u32string to_utf32(std::string_view text);

/// How many bytes at the start are UTF-8: all of them, if the text is.
std::size_t valid_utf8_length(std::string_view text);

} // namespace troupe
