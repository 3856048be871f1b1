#pragma once

#include "content/data/cells.hpp"
#include "core/field_names.hpp"

namespace troupe::detail {

/// The names on a `TROUPE_FIELDS` line, to match with columns or keys.
struct FieldNames {
    explicit FieldNames(const char* line) {
        for (const std::string_view name : split_field_names(line)) {
            names.emplace_back(name);
            folded.push_back(folded_name(name));
        }
    }

    /// Its place on the line, if it is there in any letter case and with any spaces.
    std::optional<std::size_t> find(std::string_view name) const {
        if (const auto at = std::ranges::find(names, name); at != names.end())
            return static_cast<std::size_t>(at - names.begin());
        if (const auto at = std::ranges::find(folded, folded_name(name)); at != folded.end())
            return static_cast<std::size_t>(at - folded.begin());
        return {};
    }

    std::vector<std::string> names;
    std::vector<std::string> folded;
};

} // namespace troupe::detail
