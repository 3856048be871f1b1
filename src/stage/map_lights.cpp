#include "stage/map_lights.hpp"

#include "content/levels.hpp"
#include "content/tag_rules.hpp"
#include "stage/projection.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
namespace {

template <class Read, class Place>
auto naming_place(const Map& map, Read read, Place place) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error(label_of(map) + ": " + one_line(place()) + ": " + error.what());
    }
}

Vec2 middle_of_object(const MapObject& object) {
    return object.at + rotated(object.box().center() - object.at, object.turn);
}

int lowest_wall_of(const Map& map) {
    std::optional<int> lowest;
    for (const Tile& tile : map.tiles) {
        const int rise = tile.picture.size().height - tile.picture.pixels().blank_above -
                         tile.offset.y - map.layout.tile.height;
        if (rise > 0 && has_tag(default_tags(tile, false), "wall"))
            lowest = std::min(lowest.value_or(rise), rise);
    }
    return lowest.value_or(0);
}

} // namespace

Light flipped_with(TileRef tile, Light light) {
    const Flip flip = tile.flip();
    double turn = light.turn.value_or(0);
    if (flip.diagonal) {
        light.offset = {light.offset.y, light.offset.x};
        turn = pi / 2 - turn;
    }
    light.offset = {flip.x ? -light.offset.x : light.offset.x,
                    flip.y ? -light.offset.y : light.offset.y};
    if (flip.x) turn = pi - turn;
    light.turn = flip.y ? -turn : turn;
    return light;
}

MapLights::MapLights(const Map& map) {
    for (const Tile& tile : map.tiles) {
        const auto light = naming_place(
            map, [&] { return light_from(tile.properties, nullptr); },
            [&] { return fmt::format("tile {}", tile.id); });
        if (light) {
            of_tiles.push_back(*light);
            tile_reach = std::max(tile_reach, light->radius + length(light->offset));
        }
        tile_numbers.push_back(light ? static_cast<std::uint32_t>(of_tiles.size()) : 0);
    }
    for (const Layer& layer : map.layers) {
        std::vector<Placed>& placed = by_layer.emplace_back();
        for (int i = 0; i < std::ssize(layer.objects); ++i) {
            const MapObject& object = layer.objects[i];
            const auto light = naming_place(
                map, [&] { return light_from(object.properties, &object); },
                [&] { return "object " + object.id; });
            if (light && object.visible) placed.push_back({*light, middle_of_object(object), i});
        }
        for (const Decal& decal : layer.decals.all()) {
            const Light* light = decal.object < 0 ? of_tile(decal.tile) : nullptr;
            if (light != nullptr)
                placed.push_back(
                    {flipped_with(decal.tile, *light), decal.box.center(), -1, decal.cell});
        }
    }
    if (is_isometric(map.layout)) wall_height = lowest_wall_of(map);
}

Lighting& StageLighting::edit(const Map& map) {
    if (!lights_) lights_ = std::make_shared<const MapLights>(map);
    return settings_;
}

void StageLighting::follow(const Map& map) {
    const MapLighting now = naming_place(
        map, [&] { return lighting_from(map.properties); }, [] { return "its properties"; });
    if (lights_ || now.ambient != white) lights_ = std::make_shared<const MapLights>(map);
    if (settings_.ambient == from_map_.ambient) settings_.ambient = now.ambient;
    if (settings_.bands == from_map_.bands) settings_.bands = now.bands;
    if (settings_.dither == from_map_.dither) settings_.dither = now.dither;
    from_map_ = now;
}

} // namespace troupe::detail
