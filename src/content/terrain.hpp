#pragma once

#include <troupe/content/map.hpp>

#include <array>

// Paints with Tiled's terrain sets. A `side` is a step such as {1, 0} or {-1, 1}, and names the
// edge or the corner of a cell that lies that way; {0, 0} is the whole cell.
namespace troupe::detail {

inline constexpr std::array<Point, 8> place_sides{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// The places of a tile, as masks of its marks.
inline constexpr TerrainMarks edge_places = 0x00ff00ff00ff00ff;
inline constexpr TerrainMarks corner_places = ~edge_places;

constexpr std::size_t mark_at(TerrainMarks marks, int place) { return marks >> 8 * place & 255; }
/// The marks of a tile once it is flipped.
TerrainMarks flipped_marks(TerrainMarks marks, Flip flip);

struct TileEdit {
    Point cell{};
    TileRef tile{};
};

/// The edits that paint a terrain, or erase one if the name is empty, and make the cells around
/// fit. They stay within `bounds`. Refuses an unknown name, and a side that the terrain cannot
/// have.
std::vector<TileEdit> paint_terrain(const Map& map, const Layout& layout,
                                    const Grid<TileRef>& cells, Area bounds, Point cell,
                                    std::string_view name, Point side);

/// The terrain at a side of a tile, or the one that has most of its places. Empty if there is none.
std::string_view terrain_of(const Map& map, TileRef tile, Point side);

} // namespace troupe::detail
