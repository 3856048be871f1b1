#pragma once

#include <troupe/gfx/picture.hpp>
#include <troupe/gfx/style.hpp>

namespace troupe::detail {

/// The picture with its colours swapped, if there is a palette, and flipped diagonally, if asked.
/// Each thread keeps those that it has made, in bounded memory; the result lasts until its next
/// call. Null for one that is much larger than the clip, until it has been asked for often enough.
const Picture* variant_of(const Picture& picture, const Palette* palette, bool diagonal, Size clip);

} // namespace troupe::detail
