#pragma once

#include <cstdint>

namespace troupe {

namespace detail {
enum class BreakClass : std::uint8_t;
} // namespace detail

/// Finds where a line may be wrapped, by Unicode's rules (UAX #14) for Latin, Greek, Cyrillic,
/// Japanese, Chinese and Korean. Other scripts break at spaces.
class LineBreaker {
public:
    /// Give it each character of a text in turn. True if a line may begin with this one. False just
    /// after a line's end, where one must.
    bool may_break_before(char32_t character);

private:
    detail::BreakClass last_{}; // of the last character that was no space or mark
    bool after_space_ = false;
};

} // namespace troupe
