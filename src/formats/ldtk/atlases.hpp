#pragma once

#include "formats/ldtk/project.hpp"

namespace troupe::formats::ldtk {

/// Puts a project's tilesets into a map, each when the level first uses it.
class Atlases {
public:
    Atlases(const Project& project, Map& map, Reading& reading)
        : project_(project), map_(map), reading_(reading) {}

    struct Atlas {
        Picture sheet; // empty for LDtk's own icons, which have no file
        int cell = 0;
        int spacing = 0;
        int padding = 0;
        Size cells;
        std::uint32_t first = 0;

        /// The tile whose corner is at that pixel. No tile if the sheet has shrunk past it.
        TileRef tile_at(Point corner) const;
    };

    const Atlas& atlas(const Node& uid);
    /// A tile for any rectangle of a tileset, as an entity has it.
    TileRef tile_of(const Node& rectangle);
    /// A tile that belongs to no tileset.
    TileRef add(const Node& source, Tile tile);

private:
    const Project& project_;
    Map& map_;
    Reading& reading_;
    std::map<int, Atlas> atlases_;
    std::map<std::array<int, 5>, TileRef> rectangles_;
};

} // namespace troupe::formats::ldtk
