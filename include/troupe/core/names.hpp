#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// ASCII letters in lower case; all other bytes as they are.
std::string lower_case(std::string_view text);

/// Whether they differ at most in the case of ASCII letters.
bool is_same_name(std::string_view a, std::string_view b);

/// With control characters escaped, so that a user's text keeps a message on one line.
std::string one_line(std::string_view text);

/// The same in double quotes, and cut short if it is very long.
std::string quote(std::string_view text);

/// The names, quoted, with commas between.
std::string quote_all(std::span<const std::string> names);

/// The name that `wrong` is most likely a slip for, if any is close.
std::optional<std::string> near_miss(std::string_view wrong, std::span<const std::string> names);

/// The tail of a message about an unknown name: "; did you mean ...?", or else the choices.
std::string suggest(std::string_view wrong, std::span<const std::string> names);

} // namespace troupe
