#pragma once

#include "formats/tiled/tilesets.hpp"

namespace troupe::formats::tiled {

/// The cells that a tile layer spans: its size, or on an infinite map the box around its chunks.
Area span_of(const Node& source, const Map& map, bool infinite);

/// Fills a layer's cells, whose grid is already that span. Returns the box around its tiles.
Area read_cells(const Node& source, const Map& map, const Tilesets& tilesets,
                const Tilesets::Numbering& numbering, Reading& reading, Layer& layer);

} // namespace troupe::formats::tiled
