#pragma once

#include "formats/po/charset.hpp"

#include <cstdint>

namespace troupe::formats {

struct PoToken {
    enum class Kind : std::uint8_t { end, comment, word, string };

    Kind kind = Kind::end;
    /// A comment after its "#", a string's bytes, or a keyword, a number or a bracket.
    std::string text{};
    std::size_t line = 1;
    /// Whether its line began with "#~", and with "#|" or "#~|".
    bool obsolete = false;
    bool previous = false;
};

class PoLexer {
public:
    /// The text has "\n" between its lines, and must outlive this.
    PoLexer(std::string place, std::string_view text) : place_(std::move(place)), rest_(text) {}

    PoToken next();
    [[noreturn]] void fail(std::size_t line, const std::string& why) const;

    /// For the strings from here on.
    Charset charset{};

private:
    char peek();
    char take();
    bool take_if(char wanted);
    std::string take_comment();
    std::string take_word();
    std::string take_string();
    char take_escape();

    std::string place_;
    std::string_view rest_;
    std::size_t line_ = 1;
    bool obsolete_ = false;
    bool previous_ = false;
};

} // namespace troupe::formats
