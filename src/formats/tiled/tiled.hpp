#pragma once

#include "formats/document.hpp"
#include "formats/reading.hpp"

#include <troupe/content/map.hpp>

namespace troupe::formats::tiled {

/// `root` is from `read_document`.
Map read_map(const Node& root, Reading& reading);
/// A tileset, a template or a project by itself, for the sake of its faults.
void check_part(const Node& root, Reading& reading);

/// The maps of a world, each with its path from the world's file as its id.
std::vector<LevelInfo> read_world(const Path& file, FileSource& files);

} // namespace troupe::formats::tiled
