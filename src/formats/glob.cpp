#include "formats/glob.hpp"

#include <troupe/core/names.hpp>

#include <optional>

namespace troupe::formats {
namespace {

/// `step(at, item)` gives the place in the pattern after the part at `at`, if that matches the
/// item. A later wildcard can do all that an earlier one could, so only the last is ever tried
/// again.
template <class Row, class Step>
bool matches_with_wildcard(const Row& pattern, const Row& row,
                           const typename Row::value_type& wildcard, Step step) {
    std::optional<std::pair<std::size_t, std::size_t>> retry;
    std::size_t at = 0;
    for (std::size_t item = 0; item < row.size();) {
        if (at < pattern.size() && pattern[at] == wildcard) {
            retry = {++at, item};
        } else if (const auto next = at < pattern.size() ? step(at, row[item]) : std::nullopt) {
            at = *next;
            ++item;
        } else if (retry) {
            at = retry->first;
            item = ++retry->second;
        } else {
            return false;
        }
    }
    while (at < pattern.size() && pattern[at] == wildcard) ++at;
    return at == pattern.size();
}

std::optional<std::size_t> match_character(std::u32string_view pattern, std::size_t at,
                                           char32_t c) {
    const bool is_negated =
        pattern.substr(at + 1).starts_with('!') || pattern.substr(at + 1).starts_with('^');
    const std::size_t first = at + (is_negated ? 2 : 1);
    const std::size_t end =
        pattern[at] == '[' ? pattern.find(']', first + 1) : std::u32string::npos;
    if (end == std::u32string::npos)
        return pattern[at] == '?' || pattern[at] == c ? std::optional(at + 1) : std::nullopt;
    bool is_in_set = false;
    for (std::size_t i = first; i < end; ++i) {
        const char32_t lowest = pattern[i];
        if (i + 2 < end && pattern[i + 1] == '-') i += 2;
        is_in_set = is_in_set || (lowest <= c && c <= pattern[i]);
    }
    return is_in_set != is_negated ? std::optional(end + 1) : std::nullopt;
}

bool matches_name(const std::u32string& pattern, const std::u32string& name) {
    return matches_with_wildcard(pattern, name, U'*', [&](std::size_t at, char32_t c) {
        return match_character(pattern, at, c);
    });
}

} // namespace

GlobPath split_for_glob(std::string_view path) {
    GlobPath names(1);
    for (const char each : lower_case(path)) {
        const auto byte = static_cast<unsigned char>(each);
        std::u32string& name = names.back();
        if (each == '/') {
            names.emplace_back();
        } else if ((byte & 0xc0) == 0x80 && !name.empty() && name.back() >= 0xc0) {
            // A character is its bytes of UTF-8, so a name in another encoding still matches
            // itself.
            name.back() = name.back() << 8 | byte;
        } else {
            name += byte;
        }
    }
    std::erase_if(names, [](const std::u32string& name) { return name.empty() || name == U"."; });
    return names;
}

bool matches_glob(const GlobPath& pattern, const GlobPath& path) {
    return matches_with_wildcard(
        pattern, path, U"**", [&](std::size_t at, const std::u32string& name) {
            return matches_name(pattern[at], name) ? std::optional(at + 1) : std::nullopt;
        });
}

} // namespace troupe::formats
