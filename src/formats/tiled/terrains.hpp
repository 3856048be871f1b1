#pragma once

#include "formats/document.hpp"

#include <troupe/content/auto_tiling.hpp>

#include <map>

namespace troupe::formats::tiled {

/// Where a tile id is in `Map::tiles`, if the tileset has it.
using TileFinder = std::function<std::optional<std::uint32_t>(std::int64_t id)>;

/// A tileset's terrain sets, in any of the three forms that Tiled has saved them in. `entries` are
/// what it says of single tiles, by their ids.
std::vector<detail::TerrainSet>
read_terrain_sets(const Node& tileset, const std::map<int, Node>& entries, const TileFinder& find);

} // namespace troupe::formats::tiled
