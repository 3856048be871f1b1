#pragma once

#include <troupe/content/character.hpp>

namespace troupe::tool {

/// The hero of `troupe play`, at a size and pace that suit tiles of that many pixels.
Character stand_in(int tile, bool platformer);

} // namespace troupe::tool
