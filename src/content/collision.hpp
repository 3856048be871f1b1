#pragma once

#include <troupe/content/map.hpp>
#include <troupe/world/cell.hpp>

// How what is drawn in an editor becomes the boxes and slopes that a world has.
namespace troupe::detail {

/// Parts in pixels, of any size and not yet cut into cells. Each has its box.
struct Outline {
    std::vector<CellPart> parts;
    /// False if something had to be made of steps, or could not be used at all.
    bool exact = true;
};

/// Corners are rounded to whole pixels: shapes are drawn by hand, and a floor with a step of a
/// tenth of a pixel would stop a walker.
Outline outline_of_polygon(std::vector<Vec2> corners);

/// Whether all that a layer holds is wall: it is named collision(s), solid(s) or wall(s).
bool is_collision_layer(const Layer& layer);
/// Whether a layer takes part in collision at all.
bool can_collide(const Layer& layer);

/// The names of a tile's tags by the default rules.
std::vector<std::string> default_tags(const Tile& tile, bool in_collision_layer);

/// What a tile adds to the world, from the corner of its cell.
Outline outline_of_tile(const Tile& tile, Flip flip, Size cell,
                        const std::vector<std::string>& tags);
/// What an object of a collision layer adds, in the map's pixels.
Outline outline_of_object(const MapObject& object);

/// The pieces of a part that lie in a cell, measured from the cell's corner.
void clip_to_cell(const CellPart& part, Rect cell, std::vector<CellPart>& into);

} // namespace troupe::detail
