#pragma once

#include "project.hpp"

namespace troupe::tool {

/// Says how far it has got, and then which assets are the largest.
void write_pack(const Path& assets, const Path& pack);

/// Gives an export's folder a copy. A game that is running there keeps the pack that it has open.
void place_pack(const Path& pack, const Path& folder);

} // namespace troupe::tool
