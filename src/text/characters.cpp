#include <troupe/text/characters.hpp>

#include "text/unicode_tables.hpp"

#include <algorithm>

namespace troupe {
namespace {

using detail::is_between;

// A syllable's number is made of those of its first consonant, its vowel and any last consonant.
char32_t composed_hangul(char32_t base, char32_t jamo) {
    constexpr char32_t first = 0xac00;
    constexpr char32_t vowels = 21;
    constexpr char32_t endings = 28;
    if (is_between(base, 0x1100, 0x1112) && is_between(jamo, 0x1161, 0x1175))
        return first + ((base - 0x1100) * vowels + (jamo - 0x1161)) * endings;
    const bool is_open = is_between(base, first, 0xd7a3) && (base - first) % endings == 0;
    return is_open && is_between(jamo, 0x11a8, 0x11c2) ? base + (jamo - 0x11a7) : 0;
}

} // namespace

bool is_invisible(char32_t c) {
    if (c < 0xa0) return (c < ' ' || c >= 0x7f) && c != '\t' && !is_line_end(c);
    if (c < 0x61c) return c == 0xad || c == 0x34f;
    return c == 0x61c || is_between(c, 0x115f, 0x1160) || is_between(c, 0x17b4, 0x17b5) ||
           is_between(c, 0x180b, 0x180f) || is_between(c, 0x200b, 0x200f) ||
           is_between(c, 0x202a, 0x202e) || is_between(c, 0x2060, 0x206f) || c == 0x3164 ||
           is_between(c, 0xfe00, 0xfe0f) || c == 0xfeff || c == 0xffa0 ||
           is_between(c, 0xfff0, 0xfffb) || is_between(c, 0x1bca0, 0x1bca3) ||
           is_between(c, 0x1d173, 0x1d17a) || is_between(c, 0xe0000, 0xe0fff);
}

bool is_combining(char32_t c) {
    const auto& bounds = detail::unicode::mark_bounds;
    if (c < bounds[0]) return false;
    const bool is_mark = (std::ranges::upper_bound(bounds, c) - bounds) % 2 == 1;
    return is_mark || is_between(c, 0x1160, 0x11ff); // Hangul's vowels and last consonants
}

char32_t composed(char32_t base, char32_t mark) {
    for (const auto& row : detail::unicode::compositions) {
        if (row.mark != mark || base > 0xffff) continue;
        const std::size_t at = row.bases.find(static_cast<char16_t>(base));
        return at < row.composed.size() ? char32_t{row.composed[at]} : 0;
    }
    return composed_hangul(base, mark);
}

} // namespace troupe
