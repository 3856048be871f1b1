#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// The names in the text of a `TROUPE_FIELDS` line, less any `_` or `()` at their ends.
inline std::vector<std::string_view> split_field_names(std::string_view line) {
    std::vector<std::string_view> names;
    while (!line.empty()) {
        const std::size_t comma = std::min(line.find(','), line.size());
        std::string_view name = line.substr(0, comma);
        name.remove_prefix(name.find_first_not_of(' '));
        names.push_back(name.substr(0, name.find_last_not_of("_() ") + 1));
        line.remove_prefix(std::min(comma + 1, line.size()));
    }
    return names;
}

} // namespace troupe::detail
