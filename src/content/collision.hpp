#pragma once

#include "content/outline.hpp"
#include "content/tag_rules.hpp"

namespace troupe::detail {

using TagRule = TagNames (*)(const Tile&);

/// Whether a layer takes part in collision at all.
bool can_collide(const Layer& layer);

/// The corners of one of its tile's collision shapes, where the editor shows them on a tile object.
std::vector<Vec2> shape_on_object(const Map& map, const MapObject& object, const MapObject& shape);

/// What each thing in a layer adds to the world, in grid space.
class LayerOutlines {
public:
    /// A `rule` takes the place of the default ones.
    LayerOutlines(const Map& map, const Layer& layer, TagRule rule = nullptr);

    /// From the corner of its cell.
    Outline of_cell(TileRef ref) const;
    /// What its terrains add, where no other tile lies over it.
    Outline of_terrain(TileRef ref) const;
    /// A stacked, faded or offset tile, from the corner of its picture.
    Outline of_decal(TileRef ref) const;
    Outline of_object(const MapObject& object) const;

private:
    TagNames tags_of(const Tile& tile, bool all_is_wall) const;

    const Map& map_;
    const Layer& layer_;
    TagRule rule_;
    bool all_is_wall_;
};

} // namespace troupe::detail
