#include "stage/cell_builder.hpp"

#include <algorithm>
#include <unordered_map>

namespace troupe::detail {

Outline outline_in_layer(const Map& map, const Layer& layer, const LayerState& state, TileRef ref) {
    const Tile& source = map.tile(ref);
    const auto tags = state.tag_rule != nullptr ? state.tag_rule(source)
                                                : default_tags(source, is_collision_layer(layer));
    return outline_of_tile(source, ref.flip(), layer.layout.tile, tags);
}

CellBuilder::Footprint CellBuilder::cut(const Outline& outline, Vec2 shift, Area cells) {
    const Layout grid{.tile = world_.grid().tile};
    Footprint footprint;
    std::vector<CellPart> pieces;
    for (CellPart part : outline.parts) {
        const Rect box = part.box.value_or(Rect{}).moved(shift);
        part.box = box;
        const Point first = grid.cell_at(box.corner());
        const Point last = grid.cell_at(box.corner() + box.size());
        const Area covered =
            intersect({first.x, first.y, last.x - first.x + 1, last.y - first.y + 1}, cells);
        for (int y = covered.y; y < covered.bottom(); ++y) {
            for (int x = covered.x; x < covered.right(); ++x) {
                pieces.clear();
                clip_to_cell(part, world_.cell_box({x, y}), pieces);
                if (!pieces.empty()) footprint.emplace_back(Point{x, y}, world_.cell_kind(pieces));
            }
        }
    }
    return footprint;
}

void CellBuilder::add(Point cell, CellKind kind) {
    if (!limit_.contains(cell)) return;
    const CellKind present = world_.cell(cell);
    if (present == CellKind{} || present == kind) return world_.set_cell(cell, kind);
    CellKind& sum = sums_[{present, kind}];
    if (sum == CellKind{}) {
        const auto have = world_.cell_parts(present);
        std::vector<CellPart> parts(have.begin(), have.end());
        for (const CellPart& part : world_.cell_parts(kind)) {
            if (std::ranges::count(parts, part) == 0) parts.push_back(part);
        }
        sum = world_.cell_kind(parts);
    }
    world_.set_cell(cell, sum);
}

void CellBuilder::add_outline(const Outline& outline) {
    for (const auto& [cell, kind] : cut(outline, {}, limit_)) add(cell, kind);
}

void CellBuilder::add_layer(const Map& map, const Layer& layer, const LayerState& state,
                            std::optional<Area> cells) {
    const Size tile = world_.grid().tile;
    const Point offset = rounded(layer.offset);
    // By tile, and by where its corner falls in a cell of the world.
    std::unordered_map<std::uint64_t, Footprint> footprints;
    const auto visit = [&](Point cell, TileRef ref) {
        const Point corner = layer.layout.corner_of(cell) + offset;
        const Point base{floor_div(corner.x, tile.width), floor_div(corner.y, tile.height)};
        const Point phase = corner - Point{base.x * tile.width, base.y * tile.height};
        const auto [entry, is_new] = footprints.try_emplace(
            std::uint64_t{ref.key()} << 32 | static_cast<std::uint32_t>(phase.x << 16 | phase.y));
        if (is_new) {
            const Outline outline = outline_in_layer(map, layer, state, ref);
            // A shape counts as far as its tile's picture goes, and a cell beyond.
            const Area ink = unite(map.ink_of(ref, layer.layout), Area::of({}, layer.layout.tile));
            const Area near = Layout{.tile = tile}.cells_with_corner_in(ink.moved(phase));
            entry->second = cut(outline, to_vec(phase),
                                {near.x - 1, near.y - 1, near.width + 2, near.height + 2});
        }
        for (const auto& [step, kind] : entry->second) add(base + step, kind);
    };
    if (!cells) return state.cells.for_each(visit);
    const Area inside = intersect(*cells, state.cells.area());
    for (int y = inside.y; y < inside.bottom(); ++y) {
        for (int x = inside.x; x < inside.right(); ++x) {
            if (const TileRef ref = state.cells.at({x, y})) visit({x, y}, ref);
        }
    }
}

} // namespace troupe::detail
