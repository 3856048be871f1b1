#include "stage/footprints.hpp"

#include <algorithm>
#include <map>

namespace troupe::detail {

Footprint cut_into_cells(World& world, const Outline& outline, Vec2 shift, Area limit) {
    const Vec2 tile = to_vec(world.grid().tile);
    const Lattice squares = world.grid().squares();
    // All the pieces in a cell make one kind, since a world has room for only so many.
    std::map<std::pair<int, int>, std::vector<CellPart>> pieces;
    Footprint footprint;
    const auto add = [&](Point cell, const std::vector<CellPart>& parts) {
        if (parts.empty()) return;
        footprint.cells.emplace_back(cell, world.cell_kind(parts));
        footprint.bounds = unite(footprint.bounds, Area::of(cell, {1, 1}));
    };
    std::vector<CellPart> alone;
    for (CellPart part : outline.parts) {
        const Rect box = part.box.value_or(Rect{}).moved(shift);
        part.box = box;
        const Point first = squares.cell_at(box.corner());
        const Point last = squares.cell_at(box.corner() + box.size());
        const Area covered =
            intersect({first.x, first.y, last.x - first.x + 1, last.y - first.y + 1}, limit);
        for (int y = covered.y; y < covered.bottom(); ++y) {
            for (int x = covered.x; x < covered.right(); ++x) {
                const bool rim = x == first.x || x == last.x || y == first.y || y == last.y;
                alone.clear();
                clip_to_cell(part, {x * tile.x, y * tile.y, tile.x, tile.y},
                             rim ? pieces[{y, x}] : alone);
                add({x, y}, alone);
            }
        }
    }
    for (const auto& [place, parts] : pieces) add({place.second, place.first}, parts);
    return footprint;
}

const Footprint& Footprints::add(const Key& key, Footprint footprint) {
    return own().footprints[key] = std::move(footprint);
}

CellKind Footprints::sum_of_two(World& world, CellKind under, CellKind over) {
    const auto key = static_cast<std::uint32_t>(under) << 16 | static_cast<std::uint32_t>(over);
    if (const auto known = known_->sums.find(key); known != known_->sums.end())
        return known->second;
    const auto have = world.cell_parts(under);
    std::vector<CellPart> parts(have.begin(), have.end());
    for (const CellPart& part : world.cell_parts(over)) {
        if (std::ranges::count(parts, part) == 0) parts.push_back(part);
    }
    return own().sums[key] = world.cell_kind(parts);
}

Footprints::Known& Footprints::own() {
    if (known_.use_count() > 1) known_ = std::make_shared<Known>(*known_);
    return *known_;
}

} // namespace troupe::detail
