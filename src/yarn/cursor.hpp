#pragma once

#include <string>
#include <string_view>

namespace troupe::yarn {

/// Without blanks of any width at its ends.
std::string_view trimmed(std::string_view text);

/// What is left of one line of a script. Each `take` first passes any blanks.
struct Cursor {
    std::string_view rest;

    void skip_blanks();
    /// Whether only blanks or a comment are left.
    bool at_end();
    bool take(std::string_view sign);
    /// The same, unless it is only the start of a longer name.
    bool take_word(std::string_view word);
    /// Empty if none begins here.
    std::string_view take_name();
    /// Takes a sign that must be there.
    void expect(std::string_view sign);
    /// Throws "expected WANTED, but found ...".
    [[noreturn]] void fail(std::string_view wanted);
};

} // namespace troupe::yarn
