#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// A game's own JSON, parsed: how a loader hands it over, and how a pack holds it. A game reads it
/// into its own types with `Assets::data`.
struct JsonValue {
    enum class Kind : std::uint8_t { null, flag, number, text, array, object };

    Kind kind = Kind::null;
    /// In its file, from 1.
    int line = 0;
    /// Its name, if it is in an object.
    std::string key{};
    /// A flag or a number is as it was written.
    std::string text{};
    std::vector<JsonValue> items{};

    TROUPE_FIELDS(kind, line, key, text, items)
};

} // namespace troupe
