#pragma once

#include "stage/layer_state.hpp"

#include <troupe/world/world.hpp>

#include <algorithm>

namespace troupe::detail {

/// What each of a map's objects puts in each of a world's cells. It never changes.
class ObjectCells {
public:
    struct Entry {
        Point cell;
        CellKind kind{};
        /// The object's tile gave the shape, so an actor that is spawned from it takes that over.
        bool of_tile = false;
        std::uint32_t layer = 0;
        std::uint32_t object = 0;

        bool counts(std::span<const LayerState> layers) const {
            const ObjectState state = layers[layer].object(object);
            return state == ObjectState::in_map || (state == ObjectState::spawned && !of_tile);
        }
    };

    ObjectCells() = default;
    ObjectCells(World& world, const Map& map, std::span<const LayerState> layers);

    const std::vector<Entry>& all() const { return entries_; }
    /// The cells that an object reaches.
    Area cells_of(std::size_t layer, std::size_t object) const;

    template <class Visit>
    void for_each_in(Area cells, Visit visit) const {
        for (int y = cells.y; y < cells.bottom() && !entries_.empty(); ++y) {
            auto at = std::ranges::lower_bound(entries_, std::pair(y, cells.x), {}, row_and_column);
            for (; at != entries_.end() && at->cell.y == y && at->cell.x < cells.right(); ++at)
                visit(*at);
        }
    }

private:
    static constexpr auto row_and_column = [](const Entry& entry) {
        return std::pair(entry.cell.y, entry.cell.x);
    };

    std::vector<Entry> entries_; // row by row
    std::vector<std::vector<Area>> bounds_;
};

} // namespace troupe::detail
