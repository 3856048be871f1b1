#pragma once

#include <troupe/text/text.hpp>

#include <array>
#include <concepts>
#include <span>

// Yarn Spinner's markup, with placeholders. docs/text.md has the language.
namespace troupe {

namespace detail {
std::string number_text(double number);
std::string number_text(float number);
} // namespace detail

/// What a placeholder stands for: a number, a flag, a string or a Text.
struct TextArgument {
    /// For `{name}`. Every argument also answers to its place in the list: `{0}`.
    std::string name;
    Text value;

    template <class T>
        requires std::integral<T> || std::floating_point<T> || std::convertible_to<const T&, Text>
    TextArgument(const T& given) {
        if constexpr (std::same_as<T, bool>) {
            value = given ? "true" : "false";
        } else if constexpr (std::same_as<T, char>) {
            value = std::string(1, given);
        } else if constexpr (std::integral<T>) {
            value = std::to_string(given);
        } else if constexpr (std::floating_point<T>) {
            value = detail::number_text(given);
        } else {
            value = given;
        }
    }
};

/// `markup("{hero} wins", named("hero", name))`.
inline TextArgument named(std::string name, TextArgument argument) {
    argument.name = std::move(name);
    return argument;
}

struct MarkupOptions {
    /// Whose rules `[plural]` and `[ordinal]` follow.
    std::string_view language = "en";
    /// As for a line of Yarn: unless the pattern has a `character` span, one with the property
    /// `name` covers all up to its first colon, and the spaces after that. A colon that is escaped,
    /// or in an argument, does not count.
    bool speaker = false;
};

/// Reads the markup in a pattern, and fills in its placeholders. An argument is inserted as it is,
/// and never read as markup or for placeholders. Refuses a wrong pattern, or one that names an
/// argument which is not there, and says where.
Text read_markup(std::string_view pattern, std::span<const TextArgument> arguments = {},
                 const MarkupOptions& options = {});

/// The same in English: `markup("Hello, [color=gold]{0}[/color]!", name)`.
template <class... Values>
Text markup(std::string_view pattern, const Values&... values) {
    const std::array<TextArgument, sizeof...(Values)> arguments{TextArgument(values)...};
    return read_markup(pattern, arguments);
}

/// Checks a pattern with no arguments to hand, and gives what is between the braces of each of its
/// placeholders, sorted and once each.
std::vector<std::string> placeholders_in(std::string_view pattern);

/// The pattern that gives exactly that text.
std::string escape_markup(std::string_view plain);

} // namespace troupe
