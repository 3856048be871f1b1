#pragma once

#include "content/collision.hpp"
#include "stage/level.hpp"

#include <map>

namespace troupe::detail {

/// What a tile of that layer adds to the world, by the layer's tag rule.
Outline outline_in_layer(const Map& map, const Layer& layer, const LayerState& state, TileRef ref);

/// Adds shapes to a world's cells, on top of what they hold. A shape may span several cells, and
/// several layers may share one, so it remembers each cutting and each combination that it makes.
class CellBuilder {
public:
    /// Changes no cell outside `limit`.
    CellBuilder(World& world, Area limit)
        : world_(world), limit_(intersect(limit, world.grid().cells)) {}

    void add_outline(const Outline& outline);
    /// The tiles of a layer: all of them, or those whose cells are in the area.
    void add_layer(const Map& map, const Layer& layer, const LayerState& state,
                   std::optional<Area> cells);

private:
    /// What a shape puts in each cell, counted from some cell.
    using Footprint = std::vector<std::pair<Point, CellKind>>;

    Footprint cut(const Outline& outline, Vec2 shift, Area cells);
    void add(Point cell, CellKind kind);

    World& world_;
    Area limit_;
    std::map<std::pair<CellKind, CellKind>, CellKind> sums_;
};

} // namespace troupe::detail
