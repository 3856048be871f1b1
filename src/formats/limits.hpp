#pragma once

#include <cstdint>

// What the readers refuse. docs/maps.md lists these for users.
namespace troupe::formats {

inline constexpr std::int64_t max_layer_cells = std::int64_t{1} << 25;
/// The box around an infinite map's chunks, and the sum of those boxes over a map's layers.
inline constexpr std::int64_t max_map_cells = std::int64_t{1} << 30;
inline constexpr std::int64_t max_tiles = std::int64_t{1} << 20;
/// Over all of a sprite's frames, and over all of its cels.
inline constexpr std::int64_t max_sprite_pixels = std::int64_t{1} << 28;

} // namespace troupe::formats
