#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// As much of C++ as it takes to find the literals in calls. Nothing is refused, since the compiler
// is the judge of that, and no macro is expanded.
namespace troupe::formats {

struct CppToken {
    enum class Kind : std::uint8_t { word, string, sign };

    Kind kind = Kind::sign;
    /// A string's is its value, with those of the literals that adjoin it.
    std::string text{};
    std::size_t line = 0;

    bool is(char sign) const { return kind == Kind::sign && text[0] == sign; }
};

/// A block, or a run of lines that begin with `//`.
struct CppComment {
    std::vector<std::string> lines{};
    /// The index of the token after it.
    std::size_t next_token = 0;
    /// It ends a line of code.
    bool is_trailing = false;
};

struct CppTokens {
    std::vector<CppToken> tokens;
    std::vector<CppComment> comments;
};

CppTokens split_cpp(std::string_view code);

} // namespace troupe::formats
