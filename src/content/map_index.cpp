#include "content/map_index.hpp"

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
    for (std::uint32_t layer = 0; layer < map_->layers.size(); ++layer) {
        const std::vector<MapObject>& all = map_->layers[layer].objects;
        for (std::uint32_t object = 0; object < all.size(); ++object) {
            const auto row = static_cast<NameIndex::Row>(places_.size());
            places_.push_back({layer, object});
            for (std::size_t i = 0; i < keys.size(); ++i) {
                const std::string& text = all[object].*keys[i];
                if (!text.empty()) objects_by_key_[i].set(row, text);
            }
        }
    }
    for (NameIndex::Row row = 0; row < map_->tiles.size(); ++row) {
        if (!map_->tiles[row].type.empty()) tiles_by_type_.set(row, map_->tiles[row].type);
    }
}

std::vector<const MapObject*> MapIndex::objects(const Map& map, Key key, std::string_view text) {
    std::vector<const MapObject*> found;
    const auto consider = [&](const MapObject& object) {
        if (object.*key == text) found.push_back(&object);
        return true;
    };
    if (const auto index = index_for(map, text)) {
        const auto which = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
        index->objects_by_key_.at(which).find(text, [&](NameIndex::Row row) {
            const auto [layer, object] = index->places_[row];
            return consider(map.layers.at(layer).objects.at(object));
        });
    } else {
        for (const Layer& layer : map.layers) std::ranges::for_each(layer.objects, consider);
    }
    return found;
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
