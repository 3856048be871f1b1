#pragma once

#include "content/collision.hpp"

#include <array>

namespace troupe::detail {

/// What has become of one of a map's objects. An actor takes over its picture and its tile's
/// shapes.
enum class ObjectState : std::uint8_t { in_map, spawned, removed };

/// What a stage has changed about a layer of its map.
struct LayerState {
    using Stack = std::shared_ptr<const std::vector<Decal>>;

    Grid<TileRef> cells;
    Area ink;
    std::array<TileRef, 8> inked{}; // some that `ink` is known to hold, by their low bits
    /// The cells that the game has set, which a reload keeps.
    Grid<bool> edited;
    /// The decals of each cell that has been painted again.
    Grid<Stack> stacks;
    /// Holds each of those, from its cell's corner.
    Area stack_ink;
    /// By index. It may stop short.
    std::vector<ObjectState> objects;
    TagRule tag_rule = nullptr;
    bool shown = true;
    /// Without it, as the map has it.
    std::optional<bool> glows;

    explicit LayerState(const Layer& layer)
        : cells(layer.cells), ink(layer.ink), shown(layer.visible) {}

    ObjectState object(std::size_t index) const {
        return index < objects.size() ? objects[index] : ObjectState::in_map;
    }
    /// The decals that may lie in the area now, in drawing order.
    std::vector<const Decal*> decals_in(const Layer& layer, Area area) const;
};

} // namespace troupe::detail
