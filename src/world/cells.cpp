// The part of World that sets and reads cells.
#include <troupe/world/world.hpp>

#include "world/access.hpp"
#include "world/checks.hpp"
#include "world/state.hpp"

namespace troupe {

using namespace detail;

namespace {

Tiles& tiles_to_change(Bodies& bodies) {
    state_of(bodies).cells_changed = true;
    return state_of(bodies).tiles;
}

} // namespace

void World::set_grid(const GridDef& grid) { tiles_to_change(*bodies_) = Tiles(grid); }

void WorldAccess::regrid(World& world, const GridDef& grid) {
    tiles_to_change(*world.bodies_).regrid(grid);
}

void WorldAccess::fill_grid(World& world, const Grid<CellKind>& cells) {
    State& s = state_of(*world.bodies_);
    tiles_to_change(s).fill(cells);
    s.changed = unite(s.changed, s.tiles.bounds());
}

std::vector<Point> WorldAccess::squares_in(const World& world, Rect rect) {
    std::vector<Point> found;
    const auto add = [&](const Piece&, Point square) {
        if (found.empty() || found.back() != square) found.push_back(square);
    };
    state_of(*world.bodies_)
        .tiles.for_each_piece(checked_region(rect, "cells_in"), Tags::all(), add);
    return found;
}

bool WorldAccess::has_surfaces(const World& world) {
    return state_of(*world.bodies_).tiles.has_surfaces();
}

const GridDef& World::grid() const { return state_of(*bodies_).tiles.def(); }

CellKind World::cell_kind(std::span<const CellPart> parts) {
    State& s = state_of(*bodies_);
    return s.tiles.kind(parts, s.tag_names);
}

void World::set_cell(Point cell, CellKind kind) {
    State& s = state_of(*bodies_);
    tiles_to_change(s).set(cell, kind);
    if (kind != CellKind{}) s.changed = unite(s.changed, s.tiles.box_of_cell(cell));
}

const Grid<CellKind>& World::cells() const { return state_of(*bodies_).tiles.cells(); }

std::span<const CellPart> World::cell_parts(CellKind kind) const {
    return state_of(*bodies_).tiles.parts(kind);
}

const Lattice& World::lattice() const { return state_of(*bodies_).tiles.lattice(); }

Tags World::cell_tags(Point cell) const { return state_of(*bodies_).tiles.tags_of(cell); }

Point World::cell_of(Vec2 point) const {
    const Tiles& tiles = state_of(*bodies_).tiles;
    const Spot at = checked_region({point.x, point.y, 0, 0}, "cell_of").low;
    if (tiles.lattice().is_staggered()) return tiles.lattice().cell_at(to_pixels(at));
    const auto line = [&](int axis) {
        return static_cast<int>(
            floor_div(Distance{at[axis]} - tiles.bounds().low[axis], tiles.cell_size(axis)));
    };
    return grid().cells.corner() + Point{line(0), line(1)};
}

} // namespace troupe
