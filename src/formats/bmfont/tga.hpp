#pragma once

#include "gfx/channels.hpp"

namespace troupe::formats::bmfont {

/// A Targa picture, which is what BMFont writes unless it is told otherwise: grey or in true
/// colour, plain or in runs.
detail::Channels read_tga(std::string_view bytes);

} // namespace troupe::formats::bmfont
