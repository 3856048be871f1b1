#pragma once

#include "formats/document.hpp"

#include <troupe/content/properties.hpp>

namespace troupe::formats::tiled {

/// The custom properties of anything, in any version's form. Files are made relative to `map_file`.
Properties read_properties(const Node& owner, const std::filesystem::path& map_file);

/// The form of JSON before Tiled 1.2: one object of values by name, and one of their types.
Properties read_named_properties(const Node& values, const Node& types,
                                 const std::filesystem::path& map_file);

/// Of a tile or an object. Tiled 1.9 wrote "class" where all other versions write "type".
inline std::string class_of(const Node& owner) {
    const std::string named = owner["class"].text("");
    return named.empty() ? owner["type"].text("") : named;
}

} // namespace troupe::formats::tiled
