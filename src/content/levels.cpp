#include "content/levels.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

namespace troupe::detail {

bool answers_to(const LevelInfo& level, const std::string& name) {
    return name == level.id || name == level.name || name == level.world + "/" + level.name;
}

std::size_t find_level(std::span<const LevelInfo> levels, const std::string& level) {
    if (levels.empty()) throw Error("has no levels");
    if (level.empty()) return 0;
    std::vector<std::size_t> found;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const LevelInfo& info = levels[i];
        if (info.id == level) return i;
        if (answers_to(info, level)) found.push_back(i);
        names.push_back(info.name);
    }
    if (found.empty()) throw Error("no level " + quote(level) + suggest(level, names));
    if (found.size() > 1) {
        const LevelInfo& first = levels[found[0]];
        const bool one_world = first.world == levels[found[1]].world;
        throw Error(fmt::format("{} levels are named {}; choose one, as in {}", found.size(),
                                quote(level),
                                quote(one_world ? first.id : first.world + "/" + first.name)));
    }
    return found[0];
}

std::string label_of(const Map& map) {
    return one_line(map.id) + (map.level.id.empty() ? "" : ": level " + quote(map.level.name));
}

} // namespace troupe::detail
