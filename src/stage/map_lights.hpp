#pragma once

#include "stage/light_properties.hpp"

namespace troupe::detail {

/// A tile's light, as it lies once the tile is flipped.
Light flipped_with(TileRef tile, Light light);

/// The lights of one version of a map.
struct MapLights {
    /// An object, or a tile that lies off its layer's grid.
    struct Placed {
        Light light;
        Vec2 at;
        int object = -1;
        Point cell{}; // if it is no object
    };

    /// Refuses a faulty light, naming its place.
    explicit MapLights(const Map& map);

    std::vector<std::vector<Placed>> by_layer;
    std::vector<Light> of_tiles;
    /// For each of the map's tiles, its place in `of_tiles` from 1, or 0.
    std::vector<std::uint32_t> tile_numbers;
    /// How far from its picture any tile's light reaches.
    double tile_reach = 0;
    /// How far the lowest wall tile rises above its cell.
    int wall_height = 0;

    const Light* of_tile(TileRef ref) const {
        const std::uint32_t number = tile_numbers[ref.index()];
        return number != 0 ? &of_tiles[number - 1] : nullptr;
    }
};

/// A stage's settings for light, and its map's lights. These are read only if the stage may be lit,
/// since any other map may use their names as it likes.
class StageLighting {
public:
    bool is_on() const { return settings_.ambient != white && lights_ != nullptr; }
    const Lighting& settings() const { return settings_; }
    Lighting& edit(const Map& map);
    /// Only while it is on.
    const MapLights& lights() const { return *lights_; }

    /// Takes the settings of a new version of the map, but for those that the game has changed.
    void follow(const Map& map);

private:
    Lighting settings_;
    MapLighting from_map_;
    std::shared_ptr<const MapLights> lights_;
};

} // namespace troupe::detail
