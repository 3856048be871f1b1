#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::tool {

using Substitutions = std::vector<std::pair<std::string_view, std::string>>;

/// In one pass, so that nothing that is put in is ever taken for a marker.
inline std::string substitute(std::string_view text, const Substitutions& substitutions) {
    std::string result;
    while (!text.empty()) {
        std::string_view taken = text.substr(0, 1);
        std::string_view given = taken;
        for (const auto& [marker, value] : substitutions) {
            if (!text.starts_with(marker)) continue;
            taken = marker;
            given = value;
        }
        result += given;
        text.remove_prefix(taken.size());
    }
    return result;
}

} // namespace troupe::tool
