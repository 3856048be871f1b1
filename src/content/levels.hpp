#pragma once

#include <troupe/content/map.hpp>

namespace troupe::detail {

/// By its id, its name or "world/name".
bool answers_to(const LevelInfo& level, const std::string& name);

/// The one that answers to that, an id coming first. An empty name is the first level.
std::size_t find_level(std::span<const LevelInfo> levels, const std::string& level);

/// Its file, and its level if that has several: for messages.
std::string label_of(const Map& map);

} // namespace troupe::detail
