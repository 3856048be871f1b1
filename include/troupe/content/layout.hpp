#pragma once

#include <troupe/world/lattice.hpp>

#include <cstdint>

namespace troupe {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

/// How cells lie on the screen.
struct Layout {
    Orientation orientation = Orientation::orthogonal;
    /// In pixels.
    Size tile{16, 16};
    /// Orthogonal: the order in which cells are drawn.
    bool right_to_left = false;
    bool bottom_to_top = false;
    /// Isometric: the map's height in cells, which sets where cell (0, 0) is.
    int rows = 0;
    /// Staggered and hexagonal: columns rather than rows are shifted; the even ones, not the odd.
    bool stagger_x = false;
    bool stagger_even = false;
    /// Hexagonal: the length of a straight side, in pixels.
    int hex_side = 0;

    /// The size of the box around a cell. A staggered or hexagonal one may be a pixel less than
    /// the tile, so that its two halves are alike.
    Size cell_size() const;
    /// The top left corner of that box.
    Point corner_of(Point cell) const;
    Vec2 center_of(Point cell) const { return to_vec(corner_of(cell)) + to_vec(cell_size()) / 2; }
    /// The cell whose square, diamond or hexagon holds the point.
    Point cell_at(Vec2 point) const;
    /// The pixels that a block of cells takes up.
    Area pixels_of(Area cells) const;
    /// A block that includes every cell whose corner lies in the area.
    Area cells_with_corner_in(Area pixels) const;
    /// Staggered and hexagonal: whether that row or column is one of the shifted ones.
    bool is_shifted(int line) const { return (line % 2 == 0) == stagger_even; }

    /// Grid space is where bodies move. It is the screen, but on an isometric map, where it is the
    /// ground seen from above: x runs down to the right, y down to the left, and cell (0, 0) is a
    /// square at the origin whose side is the tile's height, as in Tiled's own object positions.
    Vec2 to_grid(Vec2 on_screen) const;
    Vec2 to_screen(Vec2 in_grid) const;
    /// Whether its cells are squares in grid space.
    bool has_square_cells() const {
        return orientation == Orientation::orthogonal || orientation == Orientation::isometric;
    }
    /// The size of a cell in grid space.
    Size grid_tile() const;
    /// Its cells in grid space, with their neighbours and distances.
    Lattice lattice() const;

    TROUPE_FIELDS(orientation, tile, right_to_left, bottom_to_top, rows, stagger_x, stagger_even,
                  hex_side)
};

} // namespace troupe
