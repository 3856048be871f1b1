#include "stage/cell_builder.hpp"

#include "world/access.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

// Walls are often drawn just outside a map. This many cells around it are kept.
constexpr int border = 32;

Area grown(Area area, Size by) {
    return {area.x - by.width, area.y - by.height, area.width + 2 * by.width,
            area.height + 2 * by.height};
}

/// The cells of that size that some pixels overlap.
Area cells_over(Area pixels, Size cell) {
    if (pixels.empty()) return {};
    const Point first{floor_div(pixels.x, cell.width), floor_div(pixels.y, cell.height)};
    return {first.x, first.y, floor_div(pixels.right() - 1, cell.width) - first.x + 1,
            floor_div(pixels.bottom() - 1, cell.height) - first.y + 1};
}

GridDef grid_for(const Map& map) {
    const Size tile = map.layout.grid_tile();
    const Area cells = map.layout.has_square_cells() ? map.cells : cells_over(map.bounds, tile);
    const Size half{rounded(max_edge) / tile.width, rounded(max_edge) / tile.height};
    return {intersect(grown(cells, {border, border}), grown({}, half)),
            tile,
            {},
            map.cells,
            map.layout.lattice()};
}

// Only its tile gives the cell a terrain, so a bridge is dry.
std::optional<std::size_t> top_layer_at(const CellBuilder::Source& source, Point cell) {
    for (std::size_t i = source.layers.size(); i-- > 0;) {
        if (source.layers[i].cells.at(cell) && can_collide(source.map.layers[i])) return i;
    }
    return {};
}

/// A cell that the game set through the world, over what the map gave it.
struct OwnCell {
    Point cell;
    std::vector<CellPart> parts;
};

OwnCell own_cell(const World& world, Point cell) {
    const auto parts = world.cell_parts(world.cell(cell));
    return {cell, {parts.begin(), parts.end()}};
}

// A reloaded map may be smaller, or have smaller cells. What no longer fits is left out.
void put_back(World& world, const std::vector<OwnCell>& cells) {
    const Size tile = world.grid().tile;
    const auto fits = [&](const CellPart& part) {
        const Rect box = part.box.value_or(to_rect(Area::of({}, tile)));
        const Slope slope = part.slope.value_or(Slope{});
        return box.right() <= tile.width && box.bottom() <= tile.height &&
               std::max(slope.left, slope.right) <= box.height &&
               std::abs(slope.left - slope.right) <= box.width;
    };
    for (const auto& [cell, parts] : cells) {
        if (world.grid().cells.contains(cell) && std::ranges::all_of(parts, fits))
            world.set_cell(cell, world.cell_kind(parts));
    }
}

} // namespace

void CellBuilder::build(World& world, const Source& source) {
    std::vector<OwnCell> own;
    world.cells().for_each([&](Point cell, CellKind kind) {
        if (kind != built_.at(cell)) own.push_back(own_cell(world, cell));
    });
    built_.for_each([&](Point cell, CellKind) {
        if (world.cell(cell) == CellKind{}) own.push_back({cell, {}});
    });
    WorldAccess::regrid(world, grid_for(source.map));
    tile_ = world.grid().tile;
    has_terrains_ = std::ranges::any_of(
        source.map.tilesets, [](const Tileset& set) { return !set.terrain_sets.empty(); });
    footprints_ = {};
    placements_.clear();
    for (const Layer& layer : source.map.layers) {
        const Layout& layout = layer.layout;
        Placement& placement = placements_.emplace_back(
            Placement{layout.has_square_cells() ? Layout{.tile = layout.grid_tile()} : layout,
                      rounded(layout.to_grid(layer.offset) - layout.to_grid({}))});
        if (layout.has_square_cells() && layout.grid_tile() == tile_)
            placement.origin = anchor_at(placement.offset);
    }
    objects_ = std::make_shared<const ObjectCells>(world, source.map, source.layers);
    built_ = all_cells(world, source);
    WorldAccess::fill_grid(world, built_);
    put_back(world, own);
}

bool CellBuilder::is_built_on(const World& world) const {
    return world.grid().tile == tile_ && world.grid().cells == built_.area();
}

template <class Press>
void CellBuilder::press_tile(World& world, const Source& source, std::size_t layer, Point cell,
                             TileRef tile, Press press) {
    const Anchor at = anchor_of(layer, cell);
    press(stamp_of(world, source, layer, at, tile));
    if (has_terrains_ && top_layer_at(source, cell) == layer)
        press(stamp_of(world, source, layer, at, tile, Role::terrain));
}

Grid<CellKind> CellBuilder::all_cells(World& world, const Source& source) {
    Grid<CellKind> cells(world.grid().cells);
    const auto add = [&](Point cell, CellKind kind) {
        if (cells.area().contains(cell))
            cells.set(cell, footprints_.sum(world, cells.at(cell), kind));
    };
    const auto press = [&](const Stamp& stamp) {
        for (const auto& [step, kind] : stamp.footprint.cells) add(stamp.base + step, kind);
    };
    for (const ObjectCells::Entry& entry : objects_->all()) {
        if (entry.counts(source.layers)) add(entry.cell, entry.kind);
    }
    for (std::size_t i = 0; i < source.layers.size(); ++i) {
        const Layer& layer = source.map.layers[i];
        const LayerState& state = source.layers[i];
        if (layer.kind != Layer::Kind::tiles || !can_collide(layer)) continue;
        state.cells.for_each(
            [&](Point cell, TileRef tile) { press_tile(world, source, i, cell, tile, press); });
        for (const Decal* decal : state.decals_in(layer, pixels_of(cells.area())))
            press(stamp_of(world, source, i, *decal));
    }
    return cells;
}

[[gnu::noinline]] void CellBuilder::rebuild(World& world, const Source& source, Area cells,
                                            Area reclaimed) {
    cells = intersect(cells, built_.area());
    if (cells.empty()) return;
    fresh_.assign(static_cast<std::size_t>(cells.size().area()), CellKind{});
    const auto add = [&](Point cell, CellKind kind) {
        if (!cells.contains(cell)) return;
        const auto [column, row] = cell - cells.corner();
        CellKind& sum = fresh_[static_cast<std::size_t>(row) * cells.width + column];
        sum = footprints_.sum(world, sum, kind);
    };
    const auto press = [&](const Stamp& stamp) {
        for (const auto& [step, kind] : stamp.footprint.cells) add(stamp.base + step, kind);
    };
    objects_->for_each_in(cells, [&](const ObjectCells::Entry& entry) {
        if (entry.counts(source.layers)) add(entry.cell, entry.kind);
    });
    for (std::size_t i = 0; i < source.layers.size(); ++i) {
        const LayerState& state = source.layers[i];
        const Area near = cells_reaching(i, cells);
        for (int y = near.y; y < near.bottom(); ++y) {
            for (int x = near.x; x < near.right(); ++x) {
                if (const TileRef tile = state.cells.at({x, y}))
                    press_tile(world, source, i, {x, y}, tile, press);
            }
        }
        if (placements_[i].decal_reach.empty()) continue;
        for (const Decal* decal : state.decals_in(source.map.layers[i], pixels_of(cells)))
            press(stamp_of(world, source, i, *decal));
    }

    auto kind = fresh_.begin();
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x, ++kind) {
            const CellKind present = world.cell({x, y});
            if (present != *kind && (present == built_.at({x, y}) || reclaimed.contains({x, y})))
                world.set_cell({x, y}, *kind);
            built_.set({x, y}, *kind);
        }
    }
    fresh_.clear();
}

Area CellBuilder::cells_under(World& world, const Source& source, std::size_t layer, Point cell,
                              TileRef tile) {
    if (!tile) return {};
    const Stamp stamp = stamp_of(world, source, layer, anchor_of(layer, cell), tile);
    return stamp.footprint.bounds.moved(stamp.base);
}

Area CellBuilder::cells_under_decals(World& world, const Source& source, std::size_t layer,
                                     Point cell) {
    if (const LayerState::Stack stack = source.layers[layer].stacks.at(cell)) {
        for (const Decal& decal : *stack) stamp_of(world, source, layer, decal);
    }
    return placements_[layer].decal_reach.moved(anchor_of(layer, cell).base);
}

Area CellBuilder::cells_under_terrain(World& world, const Source& source, Point cell) {
    const auto top = has_terrains_ ? top_layer_at(source, cell) : std::nullopt;
    if (!top) return {};
    const Stamp stamp = stamp_of(world, source, *top, anchor_of(*top, cell),
                                 source.layers[*top].cells.at(cell), Role::terrain);
    return stamp.footprint.bounds.moved(stamp.base);
}

Area CellBuilder::cells_under(std::size_t layer, Point cell) const {
    const Anchor at = anchor_of(layer, cell);
    if (placements_[layer].origin && at.phase == Point{}) return Area::of(at.base, {1, 1});
    return cells_over(Area::of(at.phase, placements_[layer].layout.cell_size()), tile_)
        .moved(at.base);
}

CellBuilder::Anchor CellBuilder::anchor_at(Point at) const {
    return {{floor_div(at.x, tile_.width), floor_div(at.y, tile_.height)},
            {floor_mod(at.x, tile_.width), floor_mod(at.y, tile_.height)}};
}

inline CellBuilder::Anchor CellBuilder::anchor_of(std::size_t layer, Point cell) const {
    const Placement& placement = placements_[layer];
    if (placement.origin) return {placement.origin->base + cell, placement.origin->phase};
    return anchor_at(placement.layout.corner_of(cell) + placement.offset);
}

inline Area CellBuilder::cells_reaching(std::size_t layer, Area cells) const {
    const auto& [layout, offset, origin, reach, decal_reach] = placements_[layer];
    if (reach.empty()) return {};
    const Area bases{cells.x - reach.right() + 1, cells.y - reach.bottom() + 1,
                     cells.width + reach.width - 1, cells.height + reach.height - 1};
    return origin ? bases.moved(-origin->base)
                  : layout.cells_with_corner_in(pixels_of(bases).moved(-offset));
}

Area CellBuilder::pixels_of(Area cells) const {
    return {cells.x * tile_.width, cells.y * tile_.height, cells.width * tile_.width,
            cells.height * tile_.height};
}

inline CellBuilder::Stamp CellBuilder::stamp_of(World& world, const Source& source,
                                                std::size_t layer, Anchor at, TileRef tile,
                                                Role role) {
    const Footprints::Key key{static_cast<std::uint32_t>(layer), tile, role, at.phase};
    const Footprint* known = footprints_.find(key);
    return {known != nullptr ? *known : cut_tile(world, source, key), at.base};
}

CellBuilder::Stamp CellBuilder::stamp_of(World& world, const Source& source, std::size_t layer,
                                         const Decal& decal) {
    const Stamp stamp = stamp_of(world, source, layer, anchor_at(rounded(decal.box.corner())),
                                 decal.tile, Role::decal);
    Area& reach = placements_[layer].decal_reach;
    reach =
        unite(reach, stamp.footprint.bounds.moved(stamp.base - anchor_of(layer, decal.cell).base));
    return stamp;
}

[[gnu::noinline]] const Footprint& CellBuilder::cut_tile(World& world, const Source& source,
                                                         const Footprints::Key& key) {
    const Layer& layer = source.map.layers[key.layer];
    const LayerOutlines outlines(source.map, layer, source.layers[key.layer].tag_rule);
    // A shape that strays far from its tile's picture would make every edit look that far.
    const Area ink =
        unite(source.map.ink_of(key.tile, layer.layout), Area::of({}, layer.layout.tile));
    const int side = std::max({-ink.x, -ink.y, ink.right(), ink.bottom(), ink.width, ink.height});
    const Area limit = grown(cells_over(grown({}, {2 * side, 2 * side}), tile_), {2, 2});
    const Outline outline = key.role == Role::cell    ? outlines.of_cell(key.tile)
                            : key.role == Role::decal ? outlines.of_decal(key.tile)
                                                      : outlines.of_terrain(key.tile);
    const Footprint& made =
        footprints_.add(key, cut_into_cells(world, outline, to_vec(key.phase), limit));
    Area& reach = placements_[key.layer].reach;
    if (key.role != Role::decal) reach = unite(reach, made.bounds);
    return made;
}

} // namespace troupe::detail
