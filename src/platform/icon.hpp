#pragma once

#include <troupe/gfx/image.hpp>

namespace troupe::detail {

/// In a game's assets folder, and beside its exported program on Linux.
inline constexpr const char* icon_file = "icon.png";

/// A square with the picture as large as fits in its middle. Enlarging keeps its pixels sharp, and
/// shrinking takes their mean.
Image icon_of(const Image& picture, int side);

} // namespace troupe::detail
