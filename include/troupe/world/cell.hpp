#pragma once

#include <troupe/core/flags.hpp>
#include <troupe/world/lattice.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// Where a world's tile cells are. Cells outside it are empty.
struct GridDef {
    /// In cells; it may start below zero. At most `max_grid_cells` of them.
    Area cells{};
    /// One cell, in pixels.
    Size tile{16, 16};
    /// The top left corner of cell (0, 0).
    Vec2 origin{};
    /// The cells that paths keep to. Without it, all. A stage gives its map's.
    std::optional<Area> walkable{};
    /// The cells of a staggered or hexagonal map, which needs `walkable` too. Paths and queries
    /// then speak of these, and the squares above only store the shapes. A square one changes
    /// nothing.
    Lattice lattice{};

    /// Where the cells of `World::set_cell` and `World::cell` lie.
    Lattice squares() const { return {.tile = tile, .origin = origin}; }
};

inline constexpr std::int64_t max_grid_cells = std::int64_t{1} << 30;

/// A floor that runs straight between two heights, each in pixels above the bottom of its box.
/// At most 45 degrees.
struct Slope {
    double left = 0;
    double right = 0;

    bool operator==(const Slope&) const = default;
};

/// What a floor does to those on it. A stage acts on it; a world alone only stores it.
struct CellSurface {
    /// It carries them along at this many px/s.
    Vec2 conveyor{};
    /// The share of their usual grip that they have, from 0 to 1.
    double friction = 1;

    bool operator==(const CellSurface&) const = default;
};

/// One shape in a cell. Most cells have just one: `{.tags = wall}`.
struct CellPart {
    Tags tags{};
    /// In pixels from the cell's corner, and inside the cell. Without it, the whole cell. With no
    /// width, or no height, it is a fence: it stops what crosses it, and fills nothing.
    std::optional<Rect> box{};
    /// Makes the top of its box a slope.
    std::optional<Slope> slope{};
    /// Stops only what lands on it from above.
    bool one_way = false;
    /// More tags, by name. Each counts from the moment that something else gives the name a bit,
    /// so a map with hundreds of names uses up none.
    std::vector<std::string> names{};
    CellSurface surface{};

    bool operator==(const CellPart&) const = default;
};

/// What a cell holds, as given out by `World::cell_kind`. The default is the empty cell.
enum class CellKind : std::uint16_t {};

} // namespace troupe
