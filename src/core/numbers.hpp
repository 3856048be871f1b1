#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace troupe {

/// Empty unless the whole word is a whole decimal number that fits.
template <class Number>
std::optional<Number> whole_number(std::string_view word) {
    Number value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size()) return {};
    return value;
}

} // namespace troupe
