#pragma once

#include "formats/document.hpp"

namespace troupe::formats::tiled {

/// A map, tileset or template in XML or JSON, whichever it holds. XML comes back in the shape of
/// Tiled's JSON, so that one reader serves both.
Node read_document(const std::filesystem::path& file, FileSource& files);

} // namespace troupe::formats::tiled
