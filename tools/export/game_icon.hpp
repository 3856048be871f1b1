#pragma once

#include "project.hpp"

#include <troupe/gfx/image.hpp>

namespace troupe::tool {

/// Its assets' icon.png, or else Troupe's own picture.
Image game_icon(const Game& game);

/// The bytes of a Windows .ico file, with each of the sizes that the desktop shows.
std::string encode_ico(const Image& picture);

} // namespace troupe::tool
