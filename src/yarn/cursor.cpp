#include "yarn/cursor.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>
#include <troupe/text/characters.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

namespace troupe::yarn {
namespace {

bool can_begin_name(char32_t c) {
    if (c < 0x80) return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    const bool is_punctuation = c == 0xab || c == 0xbb || (c >= 0x2010 && c <= 0x2027);
    return !is_any_space(c) && !is_punctuation;
}

bool can_continue_name(char32_t c) {
    return can_begin_name(c) || (c >= '0' && c <= '9') || c == '.';
}

} // namespace

std::string_view trimmed(std::string_view text) {
    Cursor cursor{text};
    cursor.skip_blanks();
    for (auto less = cursor.rest; !less.empty() && is_any_space(take_last_character(less));)
        cursor.rest = less;
    return cursor.rest;
}

void Cursor::skip_blanks() {
    for (auto next = rest; !next.empty() && is_any_space(take_character(next));) rest = next;
}

bool Cursor::at_end() {
    skip_blanks();
    return rest.empty() || rest.starts_with("//");
}

bool Cursor::take(std::string_view sign) {
    skip_blanks();
    if (!rest.starts_with(sign)) return false;
    rest.remove_prefix(sign.size());
    return true;
}

bool Cursor::take_word(std::string_view word) {
    skip_blanks();
    Cursor ahead = *this;
    if (!rest.starts_with(word) || ahead.take_name() != word) return false;
    *this = ahead;
    return true;
}

std::string_view Cursor::take_name() {
    skip_blanks();
    const std::string_view start = rest;
    auto* fits = can_begin_name;
    for (auto next = rest; !next.empty() && fits(take_character(next)); fits = can_continue_name)
        rest = next;
    return start.substr(0, start.size() - rest.size());
}

void Cursor::expect(std::string_view sign) {
    if (take(sign)) return;
    if (sign == ">>" && rest.starts_with('>'))
        throw Error("the command's >> is missing; it has only one >");
    fail(sign);
}

void Cursor::fail(std::string_view wanted) {
    skip_blanks();
    const bool is_curly = rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("„");
    throw Error(fmt::format("expected {}, but found {}{}", wanted,
                            rest.empty() ? "the end of the line" : quote(rest),
                            is_curly ? "; a string needs straight quotes" : ""));
}

} // namespace troupe::yarn
