#pragma once

#include "core/bytes.hpp"

#include <troupe/content/assets.hpp>

// A pack holds each type's fields in the order of its TROUPE_FIELDS line, with no names. So a new
// field of a type in an asset goes at the end of its line, and needs a new version of the format.
namespace troupe::detail {

inline constexpr Envelope pack_envelope{"TROUPPAK", "pack", 2};

enum class PackEntry : std::uint8_t {
    levels,
    map,
    sprite,
    character,
    sound,
    bytes,
    json,
    bitmap_font,
    catalog
};

/// How many fields a type had in version 1, if it has gained some. The rest keep their defaults.
template <class T>
inline constexpr std::size_t fields_in_version_1 = SIZE_MAX;
template <>
inline constexpr std::size_t fields_in_version_1<MapObject> = 14;
template <>
inline constexpr std::size_t fields_in_version_1<Tile> = 10;
template <>
inline constexpr std::size_t fields_in_version_1<Tileset> = 4;
template <>
inline constexpr std::size_t fields_in_version_1<Decal> = 7;
template <>
inline constexpr std::size_t fields_in_version_1<Layer> = 19;
template <>
inline constexpr std::size_t fields_in_version_1<LevelInfo> = 5;
template <>
inline constexpr std::size_t fields_in_version_1<Map> = 11;
template <>
inline constexpr std::size_t fields_in_version_1<Sound> = 4;
template <>
inline constexpr std::size_t fields_in_version_1<Platformer> = 7;
template <>
inline constexpr std::size_t fields_in_version_1<TopDown> = 2;

} // namespace troupe::detail
