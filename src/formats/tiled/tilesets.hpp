#pragma once

#include "formats/tiled/properties.hpp"

#include <troupe/content/map.hpp>

namespace troupe::formats::tiled {

/// Reads the tilesets of a map and of its templates into the map, and turns gids into tiles.
class Tilesets {
public:
    /// Which tileset a file's gids belong to, from each first gid up.
    using Numbering = std::map<std::uint32_t, std::size_t>;

    Tilesets(Map& map, PropertyReader& properties, Reading& reading)
        : map_(map), properties_(properties), reading_(reading) {}

    /// `entry` is a tileset, or names the file of one.
    void add(const Node& entry, Numbering& numbering);
    /// No tile for 0, and for a tileset whose fault has been reported already.
    TileRef tile_of(std::uint32_t gid, const Numbering& numbering) const;
    /// Where a tile object is anchored in its box.
    Vec2 pivot_of(TileRef tile) const;
    /// After the objects are read, since an object's own class comes before its tile's.
    void add_class_defaults();

private:
    struct Extra {
        std::optional<Vec2> pivot;
        std::string fault;
        bool built_in = false; // as the tiles of automapping rules are
    };

    std::size_t load(const Node& entry);
    void read(const Node& tileset, std::size_t index);
    void cut_sheet(const Node& tileset, const Tile& model);
    void collect_pictures(const std::map<int, Node>& entries, const Tile& model);
    void describe(Tile& tile, const Node& entry, const Tileset& set);
    void make_room(const Node& tileset, std::int64_t count) const;
    std::optional<std::uint32_t> index_of(const Tileset& set, std::int64_t id) const;

    Map& map_;
    PropertyReader& properties_;
    Reading& reading_;
    std::vector<Extra> extras_; // beside `map_.tilesets`
    std::map<Path, std::size_t> by_file_;
};

/// The picture of a tileset, a tile or an image layer. Empty if it has none.
Picture read_picture(const Node& holder, Reading& reading);

} // namespace troupe::formats::tiled
