#pragma once

#include "content/auto_rules.hpp"
#include "stage/cell_builder.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// A stage's map with what the game has done to it, and the world's cells that follow from them.
class Level {
public:
    Level(std::shared_ptr<const Map> map, MapUse use, World& world);

    /// With the layers that the game has added.
    const Map& map() const { return *map_; }
    const std::shared_ptr<const Map>& shared_map() const { return map_; }
    /// As the stage was given it, or as it was last reloaded.
    const Map& loaded_map() const { return *loaded_; }
    const std::vector<LayerState>& layers() const { return layers_; }
    /// Refuses a layer that the map does not have.
    const LayerState& layer(int index) const;

    void show_layer(int index, bool shown);
    void set_glow(int index, bool on) { layers_[checked(index)].glows = on; }
    void set_tag_rule(World& world, int index, TagRule rule);
    /// Beneath the layer `below`, or else on top.
    void add_layer(World& world, const std::string& name, std::optional<int> below);

    /// The game's own edit, which a reload keeps. The cell loses its decals, and the rules that
    /// depend on it run again.
    void set_tile(World& world, int layer, Point cell, TileRef tile);
    /// Sets tiles as `set_tile` does.
    void set_terrain(World& world, int layer, Point cell, std::string_view name, Point side);

    /// An object's layer, and its index there.
    using ObjectPlace = std::pair<std::size_t, std::size_t>;
    /// Also finds an object of another version of the map. Empty if this one lacks it.
    std::optional<ObjectPlace> place_of(const MapObject& object) const;
    void set_object(World& world, ObjectPlace place, ObjectState state);
    /// Those whose collision overlaps the box, in the order of the file.
    std::vector<const MapObject*> objects_in(const World& world, Rect box) const;

    /// Changes to a new version of the map, keeping what the game has done to the old one.
    void reload(World& world, std::shared_ptr<const Map> loaded);

    /// Its grids are shared with its copies.
    std::size_t heap_bytes() const;

private:
    struct AddedLayer {
        std::string name;
        /// The layer that it lies beneath, if any.
        std::optional<std::string> below;
        /// The map as it was before, since the game may still be looking at that.
        std::shared_ptr<const Map> before;

        TROUPE_FIELDS(name, below)
    };

    std::size_t checked(int index) const;
    std::size_t editable(const char* call, int layer, Point cell) const;
    bool collides() const { return use_ == MapUse::level && !map_->cells.empty(); }
    CellBuilder::Source source() const { return {*map_, layers_}; }
    void build_cells(World& world);
    void put(std::size_t layer, Point cell, TileRef tile, const LayerState::Stack& stack);
    void replace(World& world, std::size_t layer, Point cell, TileRef tile,
                 const LayerState::Stack& stack, bool reclaims_cell);
    /// Of the layer `ruled`: those that its rules must paint again when that cell changes.
    Area cells_to_paint(std::size_t ruled, int layer, Point cell) const;
    /// False if the game has set that cell itself.
    bool run_rules_at(std::size_t layer, Point cell, PaintedCell& painted) const;
    void paint_around(World& world, int layer, Point cell);
    /// After a reload, and before the world's cells are built.
    void paint_around_edits();
    void keep_edits(std::size_t index, const Map& old_map, const Layer& old_layer,
                    const LayerState& old);

    std::shared_ptr<const Map> loaded_;
    std::shared_ptr<const Map> map_;
    MapUse use_;
    std::vector<AddedLayer> added_layers_;
    std::vector<LayerState> layers_;
    CellBuilder builder_;
    // Sums over all that has changed, so that a checksum never walks the map.
    std::uint64_t tile_edits_ = 0;
    std::uint64_t object_edits_ = 0;

    TROUPE_FIELDS(use_, added_layers_, tile_edits_, object_edits_)
};

/// The same tile in another version of a map, whose tiles may be numbered differently.
TileRef translated(TileRef ref, const Map& from, const Map& to);
/// The layer of that name in another version of a map, or -1.
int counterpart(const Map& from, int layer, const Map& to);

} // namespace troupe::detail
