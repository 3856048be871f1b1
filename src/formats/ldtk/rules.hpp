#pragma once

#include "formats/ldtk/atlases.hpp"

#include <troupe/content/auto_tiling.hpp>

namespace troupe::formats::ldtk {

/// A layer's rules, with what ties them to the rest of the file.
struct LayerRules {
    /// Its `source`, `values` and `mask` are still to be set.
    detail::AutoRules rules{};
    /// The uids of layer definitions.
    int source_uid = 0;
    std::optional<int> mask_uid{};
    /// The rank of the tiles that each rule paints, by its uid.
    std::map<int, int> ranks{};
    /// Every tile that they can paint fills the cell that it is painted at.
    bool on_grid = true;
};

/// The rules that apply to that layer of that level. There may be none.
LayerRules read_rules(const Project& project, const Node& level, const Node& layer, const Map& map,
                      Atlases& atlases, Findings& findings);

} // namespace troupe::formats::ldtk
