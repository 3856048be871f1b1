#pragma once

#include <troupe/gfx/image.hpp>

namespace troupe::detail {

/// Those of one blob of a pack: a picture file, or the frames of a sprite.
std::vector<Image> decode_packed_images(std::string_view blob);

} // namespace troupe::detail
