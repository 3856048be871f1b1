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
    /// The same for a class in any letter case.
    static std::vector<const MapObject*> of_class(const Map& map, std::string_view type);
    /// The first of that class.
    static std::optional<TileRef> tile(const Map& map, std::string_view type);

private:
    static constexpr std::array<Key, 3> keys{&MapObject::name, &MapObject::id, &MapObject::type};

    /// Those that are `wanted`, all of which must have that text, or that class in any case.
    template <class Wanted>
    static std::vector<const MapObject*> find(const Map& map, Key key, std::string_view text,
                                              Wanted wanted);
    const MapObject& object_at(NameIndex::Row row) const;

    std::shared_ptr<const Map> map_;
    std::vector<NameIndex::Row> first_rows_; // by layer
    // Classes are in lower case. None has a row for empty text, which is searched for.
    std::array<NameIndex, keys.size()> objects_by_key_;
    NameIndex tiles_by_type_;
};

} // namespace troupe::detail
