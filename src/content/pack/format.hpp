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

[[noreturn]] inline void refuse_pack(const char* what) {
    throw Error(std::string("is damaged: ") + what);
}

/// Where a part of a pack is. Parts that are alike are stored once.
struct PackBlob {
    std::uint64_t offset = 0;
    std::uint64_t stored_size = 0;
    /// After inflating, or 0 if it is stored as it is.
    std::uint64_t inflated_size = 0;
    /// Of what is stored.
    std::uint32_t checksum = 0;
};

inline constexpr std::uint64_t max_blob_size = std::uint64_t{1} << 30;

inline std::uint32_t blob_checksum(std::string_view stored) {
    return static_cast<std::uint32_t>(digest_of(stored));
}

/// A name in a pack: a file that assets can be loaded as, or only one that they were made from.
struct PackedFile {
    struct Entry {
        PackEntry kind{};
        std::size_t level = 0;
        std::size_t blob = 0;
    };

    std::string name{};
    std::uint64_t digest = 0;
    /// The other files that its assets were made from, by their places in the index.
    std::vector<std::size_t> sources{};
    std::vector<Entry> entries{};
};

/// How a blob of images holds a pixel. A PNG or JPEG file begins with none of these.
enum class PixelForm : std::uint8_t { palette, whole, difference };

/// Adds each byte of the pixel before to its own, or with a sign of -1 takes it away.
constexpr Pixel add_bytewise(Pixel pixel, Pixel before, int sign) {
    Pixel sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum |= (((pixel >> shift) + static_cast<Pixel>(sign) * (before >> shift)) & 255) << shift;
    return sum;
}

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
