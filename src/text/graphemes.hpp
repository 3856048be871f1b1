#pragma once

#include <string>
#include <string_view>

// Characters as a reader counts them: Unicode's grapheme clusters, as far as combining marks, emoji
// and Hangul's letters go. All but `clean_line` take valid UTF-8.
namespace troupe::detail {

/// Valid UTF-8 on one line, with no control characters, and cut between two characters to fit.
std::string clean_line(std::string_view text, std::size_t max_bytes);

/// Whether it can only be part of the character before it.
bool needs_base(char32_t code);
/// Whether it would be part of the last character of `before`.
bool joins_last(std::string_view before, char32_t code);

/// Where the character that is before that place begins, and where the one after it ends.
std::size_t previous_boundary(std::string_view text, std::size_t at);
std::size_t next_boundary(std::string_view text, std::size_t at);
bool is_boundary(std::string_view text, std::size_t at);

} // namespace troupe::detail
