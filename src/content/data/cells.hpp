#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Names, numbers and flags as people type them and as spreadsheets save them.
namespace troupe::detail {

/// Without spaces around it, whether or not they break.
std::string_view without_spaces(std::string_view text);

/// The same for "max_hp", "maxHp" and "Max HP".
std::string folded_name(std::string_view name);

/// How to read "1.250" and "1,250", which alone could each be a fraction or a thousand.
struct DecimalMark {
    char mark = '.';
    /// Whether the other mark is known to set off thousands. If not, it is refused.
    bool certain = false;
};

/// The mark of a number that can be read in only one way, such as "2,5" or "1,000,000".
std::optional<char> decimal_mark_in(std::string_view text);

/// Each throws an Error that quotes the text. The range of a flag also takes "true" and "no".
double parse_real(std::string_view text, DecimalMark decimal);
std::uint64_t parse_integer(std::string_view text, DecimalMark decimal, std::int64_t lowest,
                            std::uint64_t highest);

} // namespace troupe::detail
