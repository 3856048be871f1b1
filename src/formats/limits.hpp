#pragma once

#include <cstddef>
#include <cstdint>

// What the readers refuse. docs/maps.md lists these for users.
namespace troupe::formats {

inline constexpr std::int64_t max_layer_cells = std::int64_t{1} << 25;
/// The box around an infinite map's chunks, and the sum of those boxes over a map's layers.
inline constexpr std::int64_t max_map_cells = std::int64_t{1} << 30;
inline constexpr std::int64_t max_tiles = std::int64_t{1} << 20;
/// The properties that Tiled's classes may give one thing, and all of a map.
inline constexpr std::int64_t max_class_members = std::int64_t{1} << 16;
inline constexpr std::int64_t max_map_members = std::int64_t{1} << 22;
inline constexpr int max_class_depth = 32;
/// Of a text object.
inline constexpr std::size_t max_text_bytes = 65'536;
/// LDtk's rules: those of one layer, a pattern's side, a stamp's tiles and an offset in pixels.
inline constexpr std::int64_t max_rules = 8192;
inline constexpr int max_pattern_side = 15;
inline constexpr std::int64_t max_stamp_tiles = 1024;
inline constexpr int max_rule_shift = 16384;
/// In one of Tiled's terrain sets. Tiled has the same limit.
inline constexpr std::int64_t max_terrains = 254;
/// Over all of a sprite's frames, and over all of its cels.
inline constexpr std::int64_t max_sprite_pixels = std::int64_t{1} << 28;
/// Of a BMFont: its file, and the pixels of its pages and glyphs together.
inline constexpr std::size_t max_font_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_font_glyphs = 262'144;
inline constexpr std::size_t max_font_pages = 1024;
inline constexpr std::int64_t max_font_pixels = std::int64_t{1} << 28;

} // namespace troupe::formats
