#pragma once

#include <troupe/content/properties.hpp>

#include <array>
#include <span>
#include <string_view>

// The properties that the engine reads itself. Their names count in any letter case, since LDtk's
// fields often begin with a capital.
namespace troupe::detail {

/// The first that has a value, and is called `prefix` and then `name`. Null if there is none.
const Property* find_setting(std::span<const Property> all, std::string_view name,
                             std::string_view prefix = {});
/// As `Properties::number`.
double number_setting(const Properties& properties, std::string_view name, double otherwise);

namespace light_setting {
inline constexpr std::string_view prefix = "light_";
inline constexpr std::string_view radius = "radius", color = "color", colour = "colour",
                                  strength = "strength", offset_x = "offset_x",
                                  offset_y = "offset_y", cone = "cone", turn = "turn",
                                  flicker = "flicker", shadows = "shadows", bands = "bands",
                                  dither = "dither";
inline constexpr std::array all{radius, color, colour,  strength, offset_x, offset_y,
                                cone,   turn,  flicker, shadows,  bands,    dither};
} // namespace light_setting

} // namespace troupe::detail
