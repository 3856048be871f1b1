#pragma once

#include "formats/reading.hpp"

#include <troupe/content/sprite.hpp>

namespace troupe::formats {

bool is_aseprite(std::string_view bytes);
/// An .aseprite or .ase file, with its visible layers composed, and stretched by its pixel ratio.
Sprite read_aseprite(std::string_view bytes);
/// Its first frame, pixel for pixel, which is how the map editors cut it into tiles.
Image read_aseprite_image(std::string_view bytes);

/// The JSON that Aseprite exports with a sheet, in either layout. Without `sheet`, the picture is
/// looked for where the file says, then by that name beside the file, then by the file's own name.
Sprite read_aseprite_json(const Path& file, const std::optional<Path>& sheet, Reading& reading);

} // namespace troupe::formats
