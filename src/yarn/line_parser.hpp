#pragma once

#include "yarn/build.hpp"
#include "yarn/cursor.hpp"

namespace troupe::yarn {

/// `<<if ...>>`, `<<once>>` or `<<once if ...>>`.
struct ParsedCondition {
    Expression test{};
    bool once = false;
};

struct ParsedLine {
    /// Into the program's lines.
    Index index = 0;
    /// Its text as it was written.
    std::string_view source{};
    ParsedCondition condition{};
};

/// An option is shown whole, so any speaker stays in its text, and is translated with it.
enum class LineKind : std::uint8_t { speech, option };

/// Takes all that is left: the text of a line or an option, its condition and its tags.
ParsedLine parse_line(Build& build, Cursor& in, LineKind kind);

/// Takes the rest of a `<<once`.
ParsedCondition parse_once(Build& build, Cursor& in);

/// Takes a command of the game's from after its <<, and gives its index.
Index parse_command(Build& build, Cursor& in);

/// Takes any that come next, and gives them without their #.
std::vector<std::string> parse_tags(Cursor& in);

} // namespace troupe::yarn
