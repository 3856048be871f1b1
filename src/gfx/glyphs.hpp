#pragma once

#include <troupe/gfx/font.hpp>

// Glyphs that the engine makes itself.
namespace troupe::detail {

/// What stands for a character that the font lacks: a box the size of a capital.
Glyph box_glyph(int line_height, int baseline);

/// With each pixel that many a side.
Picture enlarged(const Picture& picture, int factor);

/// The picture's shape in white, grown by a pixel on every side. Each thread keeps those that it
/// has made, in bounded memory; the result lasts until its next call.
const Picture& outline_of(const Picture& picture);

} // namespace troupe::detail
