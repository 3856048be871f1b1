#pragma once

#include "stage/footprints.hpp"
#include "stage/object_cells.hpp"

namespace troupe::detail {

/// Keeps a world's cells as a map's layers and objects make them. A shape may span several cells,
/// and several shapes may share one. What the game has set through the world is left alone.
class CellBuilder {
public:
    /// A map as it is now.
    struct Source {
        const Map& map;
        std::span<const LayerState> layers;
    };

    /// Gives the world the map's grid, and works out all its cells afresh.
    void build(World& world, const Source& source);
    /// Whether the world still has that grid.
    bool is_built_on(const World& world) const;

    /// The world's cells that a tile gives anything to, from that cell of that layer.
    Area cells_under(World& world, const Source& source, std::size_t layer, Point cell,
                     TileRef tile);
    /// Those that the decals of that cell may give anything to, or could before it was painted.
    Area cells_under_decals(World& world, const Source& source, std::size_t layer, Point cell);
    /// Those that the terrain of the top tile at that cell gives anything to.
    Area cells_under_terrain(World& world, const Source& source, Point cell);
    /// Those that lie under the cell itself.
    Area cells_under(std::size_t layer, Point cell) const;
    const ObjectCells& objects() const { return *objects_; }

    /// Works out some cells afresh. Those in `reclaimed` lose what the game set them to.
    void rebuild(World& world, const Source& source, Area cells, Area reclaimed = {});

private:
    using Role = Footprints::Role;

    /// A pixel, as the world's cell that holds it and its place in that.
    struct Anchor {
        Point base;
        Point phase;
    };
    /// Where a layer's cells are in grid space.
    struct Placement {
        Layout layout;
        Point offset;
        /// Of its first cell, if its cells are the size of the world's.
        std::optional<Anchor> origin{};
        /// These hold all that any cell's tile, or its decals, have given, from the cell's base.
        Area reach{};
        Area decal_reach{};
    };
    /// A footprint, and the cell that it counts from.
    struct Stamp {
        const Footprint& footprint;
        Point base;
    };

    Anchor anchor_at(Point at) const;
    Anchor anchor_of(std::size_t layer, Point cell) const;
    Area cells_reaching(std::size_t layer, Area cells) const;
    Area pixels_of(Area cells) const;
    Stamp stamp_of(World& world, const Source& source, std::size_t layer, Anchor at, TileRef tile,
                   Role role = Role::cell);
    Stamp stamp_of(World& world, const Source& source, std::size_t layer, const Decal& decal);
    template <class Press>
    void press_tile(World& world, const Source& source, std::size_t layer, Point cell, TileRef tile,
                    Press press);
    const Footprint& cut_tile(World& world, const Source& source, const Footprints::Key& key);
    Grid<CellKind> all_cells(World& world, const Source& source);

    Size tile_{};
    bool has_terrains_ = false;
    std::vector<Placement> placements_; // by layer
    Footprints footprints_;
    std::shared_ptr<const ObjectCells> objects_ = std::make_shared<const ObjectCells>();
    std::vector<CellKind> fresh_; // only kept to spare `rebuild` an allocation
    Grid<CellKind> built_; // what the map gives each. Where the world differs, the game has set it
};

} // namespace troupe::detail
