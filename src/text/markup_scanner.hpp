#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// What stands between two square brackets. Its views are into the pattern.
struct Marker {
    enum class Kind : std::uint8_t { open, close, self_closing };
    struct Property {
        std::string_view name;
        /// As it is written, less any quotes.
        std::string_view source;
    };

    Kind kind = Kind::open;
    /// Empty in `[/]`.
    std::string_view name{};
    std::vector<Property> properties{};

    std::optional<std::string_view> find(std::string_view property) const;
};

/// The syntax of markup. Each `take` removes what it reads from the front of a part of the pattern.
class MarkupScanner {
public:
    explicit MarkupScanner(std::string_view pattern) : pattern_(pattern) {}

    /// `rest` begins with its bracket.
    Marker take_marker(std::string_view& rest) const;
    /// What is between the braces, if `rest` begins with a placeholder.
    static std::optional<std::string_view> take_placeholder(std::string_view& rest);
    /// Whether it begins with `[/]` or `[/name]`.
    static bool begins_with_close(std::string_view rest, std::string_view name);

    /// Throws an Error about the place where that part of the pattern begins.
    [[noreturn]] void fail(std::string_view where, const std::string& why) const;

private:
    std::string_view take_value(std::string_view& rest) const;

    std::string_view pattern_;
};

} // namespace troupe::detail
