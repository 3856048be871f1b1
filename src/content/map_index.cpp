#include "content/map_index.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <mutex>

namespace troupe::detail {
namespace {

// Games on several threads may share a map.
std::mutex index_links;

std::shared_ptr<const MapIndex> index_for(const Map& map, std::string_view text) {
    const std::scoped_lock lock(index_links);
    return text.empty() ? nullptr : map.index_link.index.lock();
}

} // namespace

std::shared_ptr<const Map> indexed(std::shared_ptr<const Map> map) {
    const Map* same = map.get();
    const std::scoped_lock lock(index_links);
    std::shared_ptr<const MapIndex> index = same->index_link.index.lock();
    if (!index) same->index_link.index = index = std::make_shared<const MapIndex>(std::move(map));
    return {index, same};
}

MapIndex::MapIndex(std::shared_ptr<const Map> map) : map_(std::move(map)) {
    for (NameIndex::Row row = 0; const Layer& layer : map_->layers) {
        first_rows_.push_back(row);
        for (const MapObject& object : layer.objects) {
            for (std::size_t i = 0; i < keys.size(); ++i) {
                const std::string& text = object.*keys[i];
                if (text.empty()) continue;
                keys[i] == &MapObject::type ? objects_by_key_[i].set(row, lower_case(text))
                                            : objects_by_key_[i].set(row, text);
            }
            ++row;
        }
    }
    for (NameIndex::Row row = 0; row < map_->tiles.size(); ++row) {
        if (!map_->tiles[row].type.empty()) tiles_by_type_.set(row, map_->tiles[row].type);
    }
}

const MapObject& MapIndex::object_at(NameIndex::Row row) const {
    const auto first = std::ranges::upper_bound(first_rows_, row) - 1;
    const auto layer = static_cast<std::size_t>(first - first_rows_.begin());
    return map_->layers.at(layer).objects.at(row - *first);
}

template <class Wanted>
std::vector<const MapObject*> MapIndex::find(const Map& map, Key key, std::string_view text,
                                             Wanted wanted) {
    std::vector<const MapObject*> found;
    const auto consider = [&](const MapObject& object) {
        if (wanted(object)) found.push_back(&object);
        return true;
    };
    if (const auto index = index_for(map, text)) {
        const auto which = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
        const NameIndex& rows = index->objects_by_key_.at(which);
        const auto offer = [&](NameIndex::Row row) { return consider(index->object_at(row)); };
        key == &MapObject::type ? rows.find(lower_case(text), offer) : rows.find(text, offer);
    } else {
        for (const Layer& layer : map.layers) std::ranges::for_each(layer.objects, consider);
    }
    return found;
}

std::vector<const MapObject*> MapIndex::objects(const Map& map, Key key, std::string_view text) {
    return find(map, key, text, [&](const MapObject& object) { return object.*key == text; });
}

std::vector<const MapObject*> MapIndex::of_class(const Map& map, std::string_view type) {
    if (type.empty()) return {};
    return find(map, &MapObject::type, type,
                [&](const MapObject& object) { return is_same_name(object.type, type); });
}

std::optional<TileRef> MapIndex::tile(const Map& map, std::string_view type) {
    std::optional<TileRef> found;
    const auto consider = [&](NameIndex::Row row) {
        if (map.tiles.at(row).type == type) found = TileRef(row);
        return !found;
    };
    if (const auto index = index_for(map, type)) {
        index->tiles_by_type_.find(type, consider);
    } else {
        for (NameIndex::Row row = 0; row < map.tiles.size() && !found; ++row) consider(row);
    }
    return found;
}

} // namespace troupe::detail
