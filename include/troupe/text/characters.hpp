#pragma once

// What Unicode says of single characters.
namespace troupe {

namespace detail {
constexpr bool is_between(char32_t c, char32_t first, char32_t last) {
    return c >= first && c <= last;
}
} // namespace detail

/// It always ends a line: a line feed, a carriage return, a paragraph separator and the like.
constexpr bool is_line_end(char32_t c) {
    return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

/// A tab, or a space of any width, also one that does not break.
constexpr bool is_any_space(char32_t c) {
    return c == ' ' || c == '\t' || c == 0xa0 || (c >= 0x2000 && c <= 0x200a) || c == 0x202f ||
           c == 0x205f || c == 0x3000;
}

/// It has no shape and takes no room: a control, a soft hyphen, a joiner, a mark of direction, a
/// variation selector or a byte order mark.
bool is_invisible(char32_t c);

/// It belongs to the character before it, as a separate accent does.
bool is_combining(char32_t c);

/// The one character that those two are the same as, or 0: `e` and U+0301 give `é`. It knows Latin,
/// Greek, Cyrillic, kana and Hangul.
char32_t composed(char32_t base, char32_t mark);

} // namespace troupe
