#pragma once

#include <troupe/content/map.hpp>

// The default rules by which what an editor calls a thing gives it tags. They take a name however
// it is written: `wall`, `Wall` and `WALLS` are one, and so are `one_way`, `One-way` and `OneWay`.
namespace troupe::detail {

using TagNames = std::vector<std::string>;

/// Whether all that a layer holds is wall, by its name or a group's.
bool is_collision_layer(const Layer& layer);
/// Whether a name such as `Deep_water` or `ladders` is for something that a body can be inside.
bool names_ladder_or_water(std::string_view name);

/// A point is no shape, and nor is what a stray click leaves.
bool is_collision_shape(const MapObject& shape);
bool has_collision_shapes(const Tile& tile);

/// Adds a class and the true flags, and takes away the false ones.
TagNames with_tags(TagNames tags, const std::string& type, const Properties& properties);
TagNames default_tags(const Tile& tile, bool in_collision_layer);
/// Its name, and `water` or `ladder` if that is a word of it. A terrain only says how the ground
/// looks, and so makes no wall.
TagNames terrain_tags(const std::string& name);
bool has_tag(const TagNames& tags, std::string_view name);

} // namespace troupe::detail
