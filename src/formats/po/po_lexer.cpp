#include "formats/po/po_lexer.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats {

void PoLexer::fail(std::size_t line, const std::string& why) const {
    throw Error(fmt::format("{}:{}: {}", place_, line, why));
}

// A backslash at the end of any line joins it to the next. The text's end reads as a line's.
char PoLexer::peek() {
    for (; rest_.starts_with("\\\n"); ++line_) rest_.remove_prefix(2);
    return rest_.empty() ? '\n' : rest_.front();
}

char PoLexer::take() {
    const char c = peek();
    if (!rest_.empty()) rest_.remove_prefix(1);
    return c;
}

bool PoLexer::take_if(char wanted) { return peek() == wanted && take() == wanted; }

PoToken PoLexer::next() {
    using enum PoToken::Kind;
    for (char c = peek(); !rest_.empty(); c = peek()) {
        const std::size_t line = line_;
        if (take_if('\n')) {
            ++line_;
            obsolete_ = previous_ = false;
        } else if (c == ' ' || (c >= '\t' && c <= '\r')) {
            take();
        } else if (take_if('#')) {
            const bool is_obsolete = take_if('~');
            const bool is_previous = take_if('|');
            if (!is_obsolete && !is_previous) return {comment, take_comment(), line};
            obsolete_ = obsolete_ || is_obsolete;
            previous_ = previous_ || is_previous;
        } else if (take_if('"')) {
            return {string, take_string(), line, obsolete_, previous_};
        } else {
            return {word, take_word(), line, obsolete_, previous_};
        }
    }
    return {end, {}, line_};
}

std::string PoLexer::take_comment() {
    std::string text;
    while (peek() != '\n') {
        text += take();
        if (!charset.is_lead_byte(text.back()) || rest_.empty() || rest_.front() == '\n') continue;
        text += rest_.front();
        rest_.remove_prefix(1);
    }
    return text;
}

std::string PoLexer::take_word() {
    std::string text(1, take());
    if (text == "[" || text == "]") return text;
    constexpr std::string_view ends = " \t\n\v\f\r\"#[]";
    while (ends.find(peek()) == std::string_view::npos) text += take();
    return text;
}

std::string PoLexer::take_string() {
    std::string text;
    for (char c = take(); c != '"'; c = take()) {
        if (c == '\n') fail(line_, "a string needs its closing quote; for a line break, write \\n");
        text += c == '\\' ? take_escape() : c;
        if (!charset.is_lead_byte(c) || rest_.empty() ||
            static_cast<unsigned char>(rest_.front()) < '0')
            continue;
        text += rest_.front();
        rest_.remove_prefix(1);
    }
    text.resize(std::min(text.find('\0'), text.size()));
    if (text.find('\4') != std::string::npos)
        fail(line_, "a string has the byte 4, which gettext keeps for itself");
    return text;
}

char PoLexer::take_escape() {
    constexpr std::string_view letters = "ntbrfva\\\"";
    constexpr std::string_view meanings = "\n\t\b\r\f\v\a\\\"";
    if (const std::size_t at = letters.find(peek()); at != std::string_view::npos) {
        take();
        return meanings[at];
    }
    const bool is_hex = take_if('x');
    const std::string_view digits = is_hex ? "0123456789abcdefABCDEF" : "01234567";
    std::size_t value = 0;
    std::size_t count = 0;
    for (; (is_hex || count < 3) && digits.find(peek()) != std::string_view::npos; ++count) {
        const std::size_t digit = digits.find(take());
        value = value * (is_hex ? 16 : 8) + (digit < 16 ? digit : digit - 6);
    }
    if (count > 0) return static_cast<char>(value & 255);
    const char wrong = is_hex ? 'x' : peek();
    fail(line_, "\\" + (wrong > ' ' && wrong <= '~' ? std::string(1, wrong) : "") +
                    " is no escape; for a backslash, write \\\\");
}

} // namespace troupe::formats
