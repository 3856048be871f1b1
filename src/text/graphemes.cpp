#include "text/graphemes.hpp"

#include <troupe/text/characters.hpp>
#include <troupe/text/utf8.hpp>

namespace troupe::detail {
namespace {

constexpr char32_t zero_width_joiner = 0x200d;

bool separates(char32_t code) {
    return is_between(code, '\t', '\r') || code == 0x85 || is_between(code, 0x2028, 0x2029);
}

// With the byte order mark, and those that turn the direction of the text around them.
bool is_control(char32_t code) {
    return code < ' ' || is_between(code, 0x7f, 0x9f) || code == 0xfeff ||
           is_between(code, 0x202a, 0x202e) || is_between(code, 0x2066, 0x2069);
}

bool is_flag_half(char32_t code) { return is_between(code, 0x1f1e6, 0x1f1ff); }
bool is_pictograph(char32_t code) {
    return is_between(code, 0x2190, 0x2bff) || is_between(code, 0x1f000, 0x1faff);
}
bool is_hangul(char32_t code) {
    return is_between(code, 0x1100, 0x11ff) || is_between(code, 0xac00, 0xd7a3);
}
bool is_later_byte(char byte) { return (byte & 0xc0) == 0x80; }

} // namespace

bool needs_base(char32_t code) {
    // Joiners, half-width kana's voicing marks, skin tones, and the tags of regions' flags.
    return (is_combining(code) && !is_hangul(code)) ||
           is_between(code, 0x200c, zero_width_joiner) || is_between(code, 0xff9e, 0xff9f) ||
           is_between(code, 0x1f3fb, 0x1f3ff) || is_between(code, 0xe0020, 0xe007f);
}

bool joins_last(std::string_view before, char32_t code) {
    if (before.empty()) return false;
    if (needs_base(code)) return true;
    if (is_flag_half(code)) {
        bool is_odd = false;
        while (!before.empty() && is_flag_half(take_last_character(before))) is_odd = !is_odd;
        return is_odd;
    }
    if (is_between(code, 0x1160, 0x11ff))
        return is_hangul(take_last_character(before)); // a vowel or a final
    return is_pictograph(code) && take_last_character(before) == zero_width_joiner;
}

bool is_boundary(std::string_view text, std::size_t at) {
    if (at == 0 || at >= text.size()) return true;
    std::string_view after = text.substr(at);
    return !is_later_byte(after[0]) && !joins_last(text.substr(0, at), take_character(after));
}

std::size_t previous_boundary(std::string_view text, std::size_t at) {
    while (at > 0) {
        if (is_boundary(text, --at)) break;
    }
    return at;
}

std::size_t next_boundary(std::string_view text, std::size_t at) {
    while (at < text.size()) {
        if (is_boundary(text, ++at)) break;
    }
    return at;
}

std::string clean_line(std::string_view text, std::size_t max_bytes) {
    std::string line;
    bool has_gap = false;
    while (!text.empty() && line.size() <= max_bytes) {
        const std::string_view from = text;
        const char32_t code = take_character(text);
        if (separates(code)) {
            has_gap = !line.empty();
        } else if (!is_control(code) && code != replacement_character) {
            if (has_gap) line += ' ';
            has_gap = false;
            line += from.substr(0, from.size() - text.size());
        }
    }
    if (line.size() > max_bytes) line.resize(previous_boundary(line, max_bytes + 1));
    return line;
}

} // namespace troupe::detail
