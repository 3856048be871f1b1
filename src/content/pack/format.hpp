#pragma once

#include "core/bytes.hpp"

#include <troupe/content/assets.hpp>

// A pack holds each type's fields in the order of its TROUPE_FIELDS line, with no names. So a
// change to the line of a type in an asset is a new version of the format.
namespace troupe::detail {

inline constexpr Envelope pack_envelope{"TROUPPAK", "pack", 1};

enum class PackEntry : std::uint8_t { levels, map, sprite, character, sound, bytes };

} // namespace troupe::detail
