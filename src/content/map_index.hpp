#pragma once

#include "core/name_index.hpp"

#include <troupe/content/map.hpp>

#include <array>

namespace troupe::detail {

/// The same map, which has an index and must not change for as long as this or a copy of it lives.
std::shared_ptr<const Map> indexed(std::shared_ptr<const Map> map);

/// A map's objects and tiles, by their names.
class MapIndex {
public:
    /// An object's name, id or class.
    using Key = std::string MapObject::*;

    explicit MapIndex(std::shared_ptr<const Map> map);

    /// In the order of the file, with or without an index.
    static std::vector<const MapObject*> objects(const Map& map, Key key, std::string_view text);
    /// The first of that class.
    static std::optional<TileRef> tile(const Map& map, std::string_view type);

private:
    struct Place {
        std::uint32_t layer = 0;
        std::uint32_t object = 0;
    };

    static constexpr std::array<Key, 3> keys{&MapObject::name, &MapObject::id, &MapObject::type};

    std::shared_ptr<const Map> map_;
    std::vector<Place> places_; // by row
    // None has a row for empty text, which is searched for.
    std::array<NameIndex, keys.size()> objects_by_key_;
    NameIndex tiles_by_type_;
};

} // namespace troupe::detail
