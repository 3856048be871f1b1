#include "stage/light_properties.hpp"

#include "content/settings.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

/// Properties whose names begin alike.
class LightSettings {
public:
    explicit LightSettings(std::span<const Property> all, std::string_view prefix = {})
        : all_(all), prefix_(prefix) {}

    /// Null if it is absent, or has no value.
    const Property* find(std::string_view name) const { return find_setting(all_, name, prefix_); }
    std::optional<double> number(std::string_view name) const {
        return value(name, Kind::number, "a number");
    }
    std::optional<double> flag(std::string_view name) const {
        return value(name, Kind::flag, "true or false");
    }
    std::optional<Color> color(std::string_view name) const {
        const Property* found = find(name);
        if (found == nullptr) return {};
        const std::optional<Color> given = color_in(*found);
        if (!given) refuse(*found, "a colour, such as #ffcc88");
        return given->a > 0 ? given : std::nullopt; // Tiled's colour that is not set
    }

    /// A character file has no type for colours, and gives them as text.
    static std::optional<Color> color_in(const Property& property) {
        if (property.kind == Kind::color) return property.color;
        return property.kind == Kind::text ? Color::from_hex(property.text) : std::nullopt;
    }

private:
    using Kind = Property::Kind;

    [[noreturn]] static void refuse(const Property& property, const char* wanted) {
        throw Error("the light's property " + quote(property.name) + " must be " + wanted +
                    "; change its type or its value");
    }
    std::optional<double> value(std::string_view name, Kind kind, const char* wanted) const {
        const Property* found = find(name);
        if (found == nullptr) return {};
        if (found->kind != kind) refuse(*found, wanted);
        return found->number;
    }

    std::span<const Property> all_;
    std::string_view prefix_;
};

void read_light(Light& light, const LightSettings& settings) {
    light.radius = settings.number(light_setting::radius).value_or(light.radius);
    light.color = settings.color(light_setting::color)
                      .value_or(settings.color(light_setting::colour).value_or(light.color));
    light.strength = settings.number(light_setting::strength).value_or(light.strength);
    light.offset = {settings.number(light_setting::offset_x).value_or(light.offset.x),
                    settings.number(light_setting::offset_y).value_or(light.offset.y)};
    // An editor gives 0 to a field that nobody has filled in.
    if (const double cone = settings.number(light_setting::cone).value_or(0); cone > 0)
        light.cone = cone < 360 ? radians(cone) : 2 * pi;
    if (const auto turn = settings.number(light_setting::turn)) light.turn = radians(*turn);
    light.flicker = settings.number(light_setting::flicker).value_or(light.flicker);
    if (const auto shadows = settings.flag(light_setting::shadows)) light.shadows = *shadows != 0;
}

} // namespace

bool is_light_object(const MapObject& object) { return is_same_name(object.type, "light"); }

std::optional<Light> light_from(const Properties& properties, const MapObject* object) {
    using Kind = Property::Kind;
    const LightSettings plain(properties.all);
    const Property* given = plain.find("light");
    const bool is_light = object != nullptr && is_light_object(*object);
    if (given == nullptr && !is_light) return {};

    Light light;
    if (is_light) {
        constexpr double marker = 32; // no larger than this, an object only marks a place
        const double across = std::max(object->size.x, object->size.y);
        if (!object->tile && across > marker) light.radius = across / 2;
        read_light(light, plain);
    }
    if (given != nullptr) {
        if (given->kind == Kind::number) {
            light.radius = given->number;
        } else if (given->kind == Kind::group) {
            read_light(light, LightSettings(given->items));
        } else if (const auto color = LightSettings::color_in(*given)) {
            light.color = *color;
        } else if (given->kind != Kind::flag || given->number == 0) {
            return {};
        }
    }
    read_light(light, LightSettings(properties.all, light_setting::prefix));
    if (object != nullptr && object->turn != 0) light.turn = light.turn.value_or(0) + object->turn;
    return light;
}

bool says_glow(const Properties& properties) {
    const Property* glow = LightSettings(properties.all).find("glow");
    return glow != nullptr && glow->kind == Property::Kind::flag && glow->number != 0;
}

// LDtk's layers have only their names.
bool says_glow(const Layer& layer) {
    const std::string_view name = layer.name;
    return says_glow(layer.properties) || is_same_name(name.substr(0, 4), "glow");
}

MapLighting lighting_from(const Properties& properties) {
    MapLighting lighting;
    // One that is no colour is the game's own: a sound, most likely.
    const Property* ambient = LightSettings(properties.all).find("ambient");
    const auto color = ambient != nullptr ? LightSettings::color_in(*ambient) : std::nullopt;
    if (color && color->a > 0) lighting.ambient = color->with_alpha(255);
    const LightSettings settings(properties.all, light_setting::prefix);
    lighting.bands = rounded(settings.number(light_setting::bands).value_or(lighting.bands));
    lighting.dither = settings.number(light_setting::dither).value_or(lighting.dither);
    return lighting;
}

} // namespace troupe::detail
