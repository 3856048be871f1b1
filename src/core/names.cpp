#include <troupe/core/names.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace troupe {
namespace {

constexpr std::size_t longest_shown = 200;

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = lower_letter(c);
    return lower;
}

bool is_same_name(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string one_line(std::string_view text) {
    std::string line;
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (code >= ' ' && code != 0x7f) {
            line += c;
        } else {
            const std::string_view digits = "0123456789abcdef";
            line += {'\\', 'x', digits[code / 16], digits[code % 16]};
        }
    }
    return line;
}

std::string quote(std::string_view text) {
    return '"' + one_line(text.substr(0, longest_shown)) +
           (text.size() > longest_shown ? "...\"" : "\"");
}

std::string quote_all(std::span<const std::string> names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + quote(name);
    return list;
}

std::optional<std::string> near_miss(std::string_view wrong, std::span<const std::string> names) {
    const std::string typed = lower_case(wrong.substr(0, longest_shown));
    std::optional<std::string> best;
    std::size_t allowed = std::max<std::size_t>(typed.size() / 3, 1) + 1;
    for (const std::string& name : names) {
        const std::size_t distance =
            edit_distance(typed, lower_case(name.substr(0, longest_shown)));
        if (distance >= allowed) continue;
        allowed = distance;
        best = name;
    }
    return best;
}

std::string suggest(std::string_view wrong, std::span<const std::string> names) {
    if (const auto name = near_miss(wrong, names)) return "; did you mean " + quote(*name) + "?";
    if (names.empty()) return "; there are none";
    const std::size_t shown = std::min<std::size_t>(names.size(), 24);
    return "; the choices are " + quote_all(names.first(shown)) +
           (shown < names.size() ? ", ..." : "");
}

} // namespace troupe
