#pragma once

#include <troupe/world/world.hpp>

#include <cmath>

namespace troupe::detail {

/// Calls `visit(part, its box in the world)` for each part of a cell whose box meets the region.
template <class Visit>
void for_each_cell_part(const World& world, Rect region, Visit visit) {
    const GridDef& grid = world.grid();
    const Vec2 tile = to_vec(grid.tile);
    const auto square_at = [&](double x, double y) {
        return Point{static_cast<int>(std::floor((x - grid.origin.x) / tile.x)),
                     static_cast<int>(std::floor((y - grid.origin.y) / tile.y))};
    };
    const Point first = square_at(region.x, region.y);
    const Point last = square_at(region.right(), region.bottom());
    const Area squares =
        intersect({first.x, first.y, last.x - first.x + 1, last.y - first.y + 1}, grid.cells);
    for (int y = squares.y; y < squares.bottom(); ++y) {
        for (int x = squares.x; x < squares.right(); ++x) {
            const CellKind kind = world.cell({x, y});
            if (kind == CellKind{}) continue;
            const Vec2 corner = grid.origin + Vec2{x * tile.x, y * tile.y};
            for (const CellPart& part : world.cell_parts(kind)) {
                const Rect box = part.box.value_or(Rect{0, 0, tile.x, tile.y}).moved(corner);
                // A level fence has no height, and counts at the region's top edge too.
                const bool reaches = box.bottom() > region.y || box.y == region.y;
                if (reaches && box.y < region.bottom() && box.x < region.right() &&
                    region.x < box.right())
                    visit(part, box);
            }
        }
    }
}

} // namespace troupe::detail
