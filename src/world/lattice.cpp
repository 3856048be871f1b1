#include <troupe/world/lattice.hpp>

#include "world/axial.hpp"

#include <cmath>

namespace troupe {
namespace {

int floored(double value) { return rounded(std::floor(value)); }

int straight_side(const Lattice& lattice) {
    return lattice.shape == CellShape::hexagon ? lattice.hex_side : 0;
}

/// Turns a staggered lattice so that it is its rows that are shifted, and back again.
template <class Pair>
Pair as_rows(const Lattice& lattice, Pair pair) {
    return lattice.stagger_x ? Pair{pair.y, pair.x} : pair;
}

} // namespace

int Lattice::tip() const {
    return ((stagger_x ? tile.width : tile.height) - straight_side(*this)) / 2;
}

int Lattice::pitch() const { return std::max(tip() + straight_side(*this), 1); }

Point Lattice::cell_at(Vec2 point) const {
    point -= origin;
    if (!is_staggered()) return {floored(point.x / tile.width), floored(point.y / tile.height)};
    // Rows overlap only by their tips: the point is in this row unless it is above the tip's edge.
    const Vec2 p = as_rows(*this, point);
    const double width = as_rows(*this, to_vec(tile)).x;
    const auto along = [&](int row) { return p.x / width - (is_shifted(row) ? 0.5 : 0); };
    int row = floored(p.y / pitch());
    const double from_middle = std::abs(along(row) - std::floor(along(row)) - 0.5);
    if (p.y - 1.0 * row * pitch() < 2 * from_middle * tip()) --row;
    return as_rows(*this, Point{floored(along(row)), row});
}

Rect Lattice::box_of(Point cell) const {
    const Vec2 size = to_vec(tile);
    Vec2 corner{cell.x * size.x, cell.y * size.y};
    if (is_staggered()) {
        const auto [column, row] = as_rows(*this, cell);
        const double along = column + (is_shifted(row) ? 0.5 : 0);
        corner = as_rows(*this, Vec2{along * as_rows(*this, size).x, 1.0 * row * pitch()});
    }
    return Rect{corner.x, corner.y, size.x, size.y}.moved(origin);
}

std::vector<Point> Lattice::neighbours(Point cell, bool diagonals) const {
    using namespace detail;
    const StepSet straight = straight_steps(*this);
    const StepSet aslant = diagonals && shape != CellShape::hexagon ? ~straight : 0;
    std::vector<Point> found;
    found.reserve(axial_steps.size());
    for (const StepSet wanted : {straight, aslant}) {
        for (unsigned step = 0; step < axial_steps.size(); ++step) {
            if ((wanted & step_bit(step)) != 0)
                found.push_back(from_axial(*this, to_axial(*this, cell) + axial_steps[step]));
        }
    }
    return found;
}

int Lattice::distance(Point from, Point to, bool diagonals) const {
    const Point gap = detail::to_axial(*this, to) - detail::to_axial(*this, from);
    return detail::least_cost(*this, gap, 1, diagonals ? 1 : 2);
}

} // namespace troupe
