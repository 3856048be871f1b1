#pragma once

#include <troupe/text/markup.hpp>

#include <cstdint>
#include <optional>

// What `Context::tr` works with, and the marks that `troupe strings` looks for.
namespace troupe {

/// What to ask `Context::translate` for.
struct Phrase {
    /// A pattern of markup in the source language.
    std::string_view text{};
    /// Tells apart equal texts that mean different things. Empty for none.
    std::string_view context{};
    /// With a count, `text` is the singular and this is the plural.
    std::string_view plural{};
    std::optional<std::int64_t> count{};
    /// As in `MarkupOptions`.
    bool speaker = false;
};

struct Language {
    /// Such as "ru" or "pt_BR".
    std::string tag;
    /// In the language itself: "Русский".
    std::string name;
};

/// Marks a text that is given to `tr` later.
constexpr const char* translatable(const char* text) { return text; }
/// The same for `tr_in`, which must be given that context again.
constexpr const char* translatable_in(const char* /*context*/, const char* text) { return text; }
/// Marks columns of a CSV file, or keys of a JSON file, whose texts are given to `tr` later:
/// `table<Item>(translatable_table("items.csv", "name", "about"))`.
template <std::convertible_to<const char*>... Names>
constexpr const char* translatable_table(const char* file, const char* /*column*/,
                                         Names... /*more*/) {
    return file;
}

} // namespace troupe
