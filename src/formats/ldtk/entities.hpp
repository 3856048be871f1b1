#pragma once

#include "formats/ldtk/atlases.hpp"

namespace troupe::formats::ldtk {

/// Gives a layer its objects, and a decal for each that the editor shows as a tile.
void read_entities(const Project& project, const Node& source, const Map& map, Atlases& atlases,
                   Reading& reading, Layer& layer);

} // namespace troupe::formats::ldtk
