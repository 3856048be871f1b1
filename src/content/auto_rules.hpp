#pragma once

#include <troupe/content/map.hpp>

// Runs LDtk's auto-layer rules. What they paint at a cell depends only on the values near it.
namespace troupe::detail {

/// What rules give one cell. The decals are in drawing order, and may lie outside the cell.
struct PaintedCell {
    TileRef tile{};
    std::vector<Decal> decals{};
};

/// `values` are the cells of the rules' source layer. The mask is left to the caller, and
/// `painted` is overwritten, so that one can serve for many cells.
void run_rules(const Map& map, const Layer& layer, const Grid<TileRef>& values, Point cell,
               PaintedCell& painted);

/// The cells of the layer whose tiles can depend on the value at `changed`.
Area cells_reached(const Layer& layer, Point changed);

/// Paints every layer that has rules afresh.
void paint_by_rules(Map& map);

/// How many of the layer's cells have other tiles than its rules give them.
std::int64_t count_stale_cells(const Map& map, const Layer& layer);

/// Where LDtk draws a tile whose cell has its corner at `corner`, if the tileset's tiles have that
/// side. The layer's offset is not in it.
Rect box_of_ldtk_tile(const Map& map, const Layer& layer, TileRef tile, Vec2 corner, int side,
                      Vec2 pivot);

} // namespace troupe::detail
