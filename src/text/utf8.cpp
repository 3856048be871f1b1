#include <troupe/text/utf8.hpp>

#include <array>
#include <bit>

namespace troupe {
namespace {

bool is_continuation(char byte) { return static_cast<unsigned char>(byte) >> 6 == 2; }

bool is_scalar_value(char32_t code) { return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff); }

} // namespace

char32_t detail::take_long_character(std::string_view& text) {
    static constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    const auto first = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    char32_t character = first & (0x7fU >> length);
    bool valid = length >= 2 && length <= 4 && length <= text.size();
    for (std::size_t i = 1; valid && i < length; ++i) {
        valid = is_continuation(text[i]);
        character = character << 6 | (static_cast<unsigned char>(text[i]) & 0x3fU);
    }
    valid = valid && character >= least[length] && is_scalar_value(character);
    text.remove_prefix(valid ? length : 1);
    return valid ? character : replacement_character;
}

char32_t take_last_character(std::string_view& text) {
    std::size_t length = 1;
    while (length < 4 && length < text.size() && is_continuation(text[text.size() - length]))
        ++length;
    std::string_view last = text.substr(text.size() - length);
    const char32_t character = take_character(last);
    text.remove_suffix(last.empty() ? length : 1);
    return last.empty() ? character : replacement_character;
}

std::string to_utf8(char32_t character) {
    if (character < 0x80) return {static_cast<char>(character)};
    if (!is_scalar_value(character)) character = replacement_character;
    const int more = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    std::string bytes{static_cast<char>(0xff80U >> more | character >> 6 * more)};
    for (int left = more - 1; left >= 0; --left)
        bytes += static_cast<char>(0x80 | (character >> 6 * left & 0x3f));
    return bytes;
}

std::u32string to_utf32(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) characters += take_character(text);
    return characters;
}

std::size_t valid_utf8_length(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t left = rest.size();
        if (take_character(rest) == replacement_character && left - rest.size() == 1)
            return text.size() - left;
    }
    return text.size();
}

} // namespace troupe
