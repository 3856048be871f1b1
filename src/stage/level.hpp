#pragma once

#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// What a stage has changed about a layer of its map.
struct LayerState {
    Grid<TileRef> cells;
    Area ink;
    /// The cells that the game has set. Their decals are not drawn, and a reload keeps them.
    Grid<bool> edited;
    /// The objects that have become actors, and so are not drawn as the map's.
    std::vector<bool> spawned;
    std::vector<std::string> (*tag_rule)(const Tile&) = nullptr;
    bool shown = true;

    explicit LayerState(const Layer& layer)
        : cells(layer.cells), ink(layer.ink), shown(layer.visible) {}
};

/// A stage's map, and the world's cells that follow from it.
class Level {
public:
    Level(std::shared_ptr<const Map> map, MapUse use, World& world);

    const Map& map() const { return *map_; }
    const std::shared_ptr<const Map>& shared_map() const { return map_; }
    const std::vector<LayerState>& layers() const { return layers_; }
    /// Refuses a layer that the map does not have.
    LayerState& layer(int index);
    const LayerState& layer(int index) const;

    void set_tile(World& world, int layer, Point cell, TileRef tile);
    /// Works out all the world's cells afresh, but for those that the game has set through the
    /// world.
    void build_cells(World& world);
    /// Changes to a new version of the map, keeping what the game has done to the old one.
    void reload(World& world, std::shared_ptr<const Map> map);

    /// Its grids are shared with its copies.
    std::size_t heap_bytes() const { return layers_.size() * sizeof(LayerState); }

private:
    std::size_t checked(int index) const;
    bool collides() const;
    std::ptrdiff_t spawned_objects() const;
    void put(std::size_t layer, Point cell, TileRef tile);
    /// Both areas are in pixels. The cells in `replaced` lose what the game set them to.
    void rebuild_cells(World& world, Area pixels, Area replaced);

    std::shared_ptr<const Map> map_;
    MapUse use_;
    std::vector<LayerState> layers_;
    Grid<CellKind> fixed_; // what the objects of collision layers put in each of the world's cells
    Grid<CellKind> built_; // what the map gives each. Where the world differs, the game has set it
    std::uint64_t tile_edits_ = 0; // a sum over all that `set_tile` has changed

    TROUPE_FIELDS(use_, tile_edits_, spawned_objects())
};

/// The same tile in another version of a map, whose tiles may be numbered differently.
TileRef translated(TileRef ref, const Map& from, const Map& to);
/// The layer of that name in another version of a map, or -1.
int counterpart(const Map& from, int layer, const Map& to);

} // namespace troupe::detail
