#include "stage/object_cells.hpp"

#include "stage/footprints.hpp"

namespace troupe::detail {

ObjectCells::ObjectCells(World& world, const Map& map, std::span<const LayerState> layers)
    : bounds_(layers.size()) {
    for (std::uint32_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = map.layers[index];
        if (!can_collide(layer)) continue;
        const LayerOutlines outlines(map, layer, layers[index].tag_rule);
        for (std::uint32_t i = 0; i < layer.objects.size(); ++i) {
            const MapObject& object = layer.objects[i];
            const Footprint footprint =
                cut_into_cells(world, outlines.of_object(object), {}, world.grid().cells);
            bounds_[index].push_back(footprint.bounds);
            for (const auto& [cell, kind] : footprint.cells)
                entries_.push_back({cell, kind, static_cast<bool>(object.tile), index, i});
        }
    }
    std::ranges::stable_sort(entries_, {}, row_and_column);
}

Area ObjectCells::cells_of(std::size_t layer, std::size_t object) const {
    return layer < bounds_.size() && object < bounds_[layer].size() ? bounds_[layer][object]
                                                                    : Area{};
}

} // namespace troupe::detail
