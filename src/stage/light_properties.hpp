#pragma once

#include <troupe/content/map.hpp>
#include <troupe/stage/light.hpp>

// Lights as editors and character files give them. Names count in capitals too, as LDtk has them.
// Each of these refuses a setting of the wrong type, and otherwise allocates nothing.
namespace troupe::detail {

bool is_light_object(const MapObject& object);

/// What a tile, a character or an object shines with, if it does. `object` may be null.
std::optional<Light> light_from(const Properties& properties, const MapObject* object);

bool says_glow(const Properties& properties);
bool says_glow(const Layer& layer);

/// The part of `Lighting` that a map's properties give.
struct MapLighting {
    Color ambient = white;
    int bands = Lighting().bands;
    double dither = Lighting().dither;
};

MapLighting lighting_from(const Properties& properties);

} // namespace troupe::detail
