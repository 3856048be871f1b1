// The part of Level that carries what the game has done over to a new version of the map.
#include "stage/level.hpp"

#include "content/map_index.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace troupe::detail {

void Level::reload(World& world, std::shared_ptr<const Map> loaded) {
    loaded_ = std::move(loaded);
    const std::shared_ptr<const Map> old_map = std::exchange(map_, loaded_);
    if (!added_layers_.empty()) {
        Map map = *loaded_;
        const auto index_of = [&](const std::optional<std::string>& name) -> std::optional<int> {
            const auto found = std::ranges::find(map.layers, name, &Layer::name);
            if (found == map.layers.end()) return {};
            return static_cast<int>(found - map.layers.begin());
        };
        for (const AddedLayer& added : added_layers_) {
            if (!index_of(added.name)) map.add_layer(added.name, index_of(added.below));
        }
        map_ = indexed(std::make_shared<const Map>(std::move(map)));
    }
    const std::vector<LayerState> old_layers =
        std::exchange(layers_, {map_->layers.begin(), map_->layers.end()});
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const int was = counterpart(*map_, static_cast<int>(i), *old_map);
        if (was >= 0) keep_edits(i, *old_map, old_map->layers[was], old_layers[was]);
    }
    paint_around_edits();
    build_cells(world);
}

void Level::keep_edits(std::size_t index, const Map& old_map, const Layer& old_layer,
                       const LayerState& old) {
    const Layer& layer = map_->layers[index];
    LayerState& state = layers_[index];
    state.tag_rule = old.tag_rule;
    state.glows = old.glows;
    if (old.shown != old_layer.visible) state.shown = old.shown;

    // An editor that gives objects no ids keeps them in order.
    const auto key_of = [](const Layer& in, std::size_t i) {
        return std::pair<std::string_view, std::size_t>(in.objects[i].id,
                                                        in.objects[i].id.empty() ? i : 0);
    };
    std::map<std::pair<std::string_view, std::size_t>, ObjectState> objects;
    for (std::size_t i = 0; i < old.objects.size(); ++i)
        objects[key_of(old_layer, i)] = old.objects[i];
    for (std::size_t i = 0; i < layer.objects.size() && !old.objects.empty(); ++i)
        state.objects.push_back(objects[key_of(layer, i)]);

    if (old.edited.area().empty()) return;
    state.edited = Grid<bool>(unite(layer.cells.area(), map_->cells));
    old.edited.for_each([&](Point cell, bool) {
        if (!layer.cells.area().contains(cell) && !map_->cells.contains(cell)) return;
        state.edited.set(cell, true);
        put(index, cell, translated(old.cells.at(cell), old_map, *map_), nullptr);
    });
}

TileRef translated(TileRef ref, const Map& from, const Map& to) {
    const Tile& tile = from.tile(ref);
    const auto set_of = [](const Map& map, const Tile& each) {
        return each.tileset < 0 ? std::string_view() : map.tilesets.at(each.tileset).name;
    };
    if (ref.index() < to.tiles.size()) {
        const Tile& same = to.tile(ref);
        if (same.tileset == tile.tileset && same.id == tile.id &&
            set_of(to, same) == set_of(from, tile)) {
            return ref;
        }
    }
    if (tile.tileset < 0) return {};
    try {
        return TileRef(to.find_tile(set_of(from, tile), tile.id).index(), ref.flip(),
                       ref.turn_120());
    } catch (const Error&) {
        return {};
    }
}

int counterpart(const Map& from, int layer, const Map& to) {
    const std::string& name = from.layers[static_cast<std::size_t>(layer)].name;
    auto namesakes =
        std::ranges::count(from.layers.begin(), from.layers.begin() + layer, name, &Layer::name);
    for (std::size_t i = 0; i < to.layers.size(); ++i) {
        if (to.layers[i].name == name && namesakes-- == 0) return static_cast<int>(i);
    }
    return -1;
}

} // namespace troupe::detail
