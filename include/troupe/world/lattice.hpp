#pragma once

#include <troupe/core/geometry.hpp>

#include <cstdint>
#include <vector>

namespace troupe {

/// Diamonds and hexagons lie in rows, of which every other one is shifted by half a cell.
enum class CellShape : std::uint8_t { square, diamond, hexagon };

/// Where cells lie in a world, and which are next to which. It knows nothing of what they hold.
struct Lattice {
    CellShape shape = CellShape::square;
    /// The box around one cell, in pixels.
    Size tile{16, 16};
    /// The top left corner of the box around cell (0, 0), before any shift.
    Vec2 origin{};
    /// Columns rather than rows are shifted; the even ones, not the odd.
    bool stagger_x = false;
    bool stagger_even = false;
    /// The length of a hexagon's straight side, in pixels.
    int hex_side = 0;

    bool operator==(const Lattice&) const = default;

    /// The cell whose square, diamond or hexagon holds the point.
    Point cell_at(Vec2 point) const;
    Rect box_of(Point cell) const;
    Vec2 center_of(Point cell) const { return box_of(cell).center(); }
    /// The four or six that share an edge with it, and then with `diagonals` the four squares or
    /// diamonds that share only a corner.
    std::vector<Point> neighbours(Point cell, bool diagonals = false) const;
    /// The fewest steps from neighbour to neighbour, with nothing in the way.
    int distance(Point from, Point to, bool diagonals = false) const;

    bool is_staggered() const { return shape != CellShape::square; }
    /// Of a staggered one: whether that row or column is one of the shifted ones.
    bool is_shifted(int line) const { return (line % 2 == 0) == stagger_even; }
    /// Of a staggered one: how far a row or column reaches into the next, and how far apart they
    /// are, in pixels.
    int tip() const;
    int pitch() const;

    TROUPE_FIELDS(shape, tile, origin, stagger_x, stagger_even, hex_side)
};

} // namespace troupe
