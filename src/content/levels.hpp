#pragma once

#include <troupe/content/map.hpp>

namespace troupe::detail {

/// By id, name or "world/name". An empty name is the first level.
std::size_t find_level(std::span<const LevelInfo> levels, const std::string& level);

} // namespace troupe::detail
