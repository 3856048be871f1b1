#pragma once

#include <troupe/world/lattice.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

// Axial coordinates, in which a step to a neighbour is the same from every cell. Squares keep their
// own. On a staggered lattice x runs down to the right and y down to the left: diamonds are then
// squares, and hexagons are squares for which two of the diagonals are straight steps too.
namespace troupe::detail {

/// Of two equally short ways, a flow field takes the one whose step comes first here.
inline constexpr std::array<Point, 8> axial_steps{
    {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {0, 1}, {1, 0}, {-1, 0}, {0, -1}}};
inline constexpr unsigned step_down = 4;
inline constexpr unsigned step_right = 5;
inline constexpr unsigned step_left = 6;
inline constexpr unsigned step_up = 7;

/// One bit for each of `axial_steps`.
using StepSet = unsigned;

constexpr unsigned opposite_step(unsigned step) { return step ^ 3; }
constexpr StepSet step_bit(unsigned step) { return 1U << step; }
constexpr StepSet steps_toward(Point way) {
    StepSet found = 0;
    for (unsigned step = 0; step < 8; ++step) {
        const Point by = axial_steps[step];
        if (by.x * way.x + by.y * way.y > 0) found |= step_bit(step);
    }
    return found;
}

/// Those that cross an edge.
inline StepSet straight_steps(const Lattice& lattice) {
    if (lattice.shape != CellShape::hexagon) return 0xf0;
    return lattice.stagger_x ? 0xf9 : 0xf6;
}

inline Point to_axial(const Lattice& lattice, Point cell) {
    if (!lattice.is_staggered()) return cell;
    const int line = lattice.stagger_x ? cell.x : cell.y;
    const int along = lattice.stagger_x ? cell.y : cell.x;
    const int ahead = (line + (lattice.stagger_even ? 0 : 1)) >> 1;
    const int across = line - ahead - along;
    return {along + ahead, lattice.stagger_x ? -across : across};
}

inline Point from_axial(const Lattice& lattice, Point axial) {
    if (!lattice.is_staggered()) return axial;
    const int line = lattice.stagger_x ? axial.x - axial.y : axial.x + axial.y;
    const int along = axial.x - ((line + (lattice.stagger_even ? 0 : 1)) >> 1);
    return lattice.stagger_x ? Point{line, along} : Point{along, line};
}

/// The cost of the cheapest way over a gap in axial coordinates, with nothing in it.
inline int least_cost(const Lattice& lattice, Point gap, int straight, int diagonal) {
    if (lattice.shape == CellShape::hexagon) {
        const bool slants = ((gap.x < 0) == (gap.y < 0)) == lattice.stagger_x;
        diagonal = slants ? straight : 2 * straight;
    }
    const int x = std::abs(gap.x);
    const int y = std::abs(gap.y);
    return straight * std::abs(x - y) + diagonal * std::min(x, y);
}

} // namespace troupe::detail
