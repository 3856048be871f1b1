#include "content/auto_rules.hpp"

#include "content/ldtk_random.hpp"

#include <algorithm>
#include <span>

namespace troupe::detail {
namespace {

Point mirrored(Point offset, Flip flip) {
    return {flip.x ? -offset.x : offset.x, flip.y ? -offset.y : offset.y};
}

int value_of(const Map& map, const AutoRules& rules, TileRef ref) {
    if (!ref) return 0;
    const Tile& tile = map.tiles[ref.index()];
    if (tile.tileset == rules.values) return tile.id;
    // `find_tile` gives the first value of a name, which may be another IntGrid's.
    const Tileset& set = map.tilesets[static_cast<std::size_t>(rules.values)];
    const auto own = std::span(map.tiles).subspan(set.first, set.count);
    const auto namesake = std::ranges::find(own, tile.type, &Tile::type);
    return tile.type.empty() || namesake == own.end() ? 0 : namesake->id;
}

bool is_in_period(const AutoRule& rule, Point cell) {
    if (rule.period == Size{1, 1}) return true;
    Point from = cell - rule.phase;
    if (rule.checker == AutoRule::Checker::horizontal)
        from.x = cell.x + cell.y / rule.period.height % 2;
    if (rule.checker == AutoRule::Checker::vertical)
        from.y = cell.y + cell.x / rule.period.width % 2;
    return from.x % rule.period.width == 0 && from.y % rule.period.height == 0;
}

bool is_lucky(const AutoRule& rule, Point cell) {
    if (rule.chance < 1 && ldtk_random(rule.seed, cell, 100) >= rule.chance * 100) return false;
    const auto& noise = rule.noise;
    return !noise || ldtk_noise(noise->seed, to_vec(cell) * noise->scale, noise->octaves) >= 0;
}

bool pattern_fits(const Map& map, const AutoRules& rules, const AutoRule& rule,
                  const Grid<TileRef>& values, Point cell, Flip flip) {
    const Area level = map.layers[static_cast<std::size_t>(rules.source)].cells.area();
    return std::ranges::all_of(rule.pattern, [&](const AutoRule::Test& test) {
        const Point at = cell + mirrored(test.at, flip);
        const bool inside = level.contains(at);
        if (!inside && !rule.outside) return false;
        const int value = inside ? value_of(map, rules, values.at(at)) : *rule.outside;
        return std::ranges::binary_search(rules.value_sets[test.set], value) == test.wanted;
    });
}

// Gives whether the stamp covers the cell.
bool add_stamp(const Map& map, const Layer& layer, const AutoRule& rule, int rank, Point cell,
               Flip flip, std::vector<Decal>& decals) {
    const int seed = rule.seed + (rule.seed_by_flip ? (flip.x ? 1 : 0) + (flip.y ? 2 : 0) : 0);
    const int pick = ldtk_random(seed, cell, static_cast<int>(rule.stamps.size()));
    const AutoRule::Stamp& stamp = rule.stamps[static_cast<std::size_t>(pick)];
    const Point spread = rule.most_shift - rule.least_shift;
    const Point shift = rule.least_shift + Point{ldtk_random(seed, cell, spread.x + 1),
                                                 ldtk_random(rule.seed + 1, cell, spread.y + 1)};
    for (const AutoRule::Piece& piece : stamp.pieces) {
        const TileRef tile(piece.tile, flip);
        if (!tile) continue;
        const Point corner = layer.layout.corner_of(cell) + mirrored(piece.at + shift, flip);
        const Rect box = box_of_ldtk_tile(map, layer, tile, to_vec(corner), layer.rules.tile_side,
                                          layer.rules.tile_pivot);
        decals.push_back({.tile = tile,
                          .box = box.moved(layer.offset),
                          .alpha = rule.alpha,
                          .cell = cell,
                          .rank = rank});
    }
    return stamp.covers;
}

// Gives whether the rule covers the cell.
bool run_rule(const Map& map, const Layer& layer, const AutoRule& rule, int rank,
              const Grid<TileRef>& values, Point cell, std::vector<Decal>& decals) {
    if (!is_in_period(rule, cell)) return false;
    bool covered = false;
    for (const Flip flip : {Flip{}, Flip{true, false}, Flip{false, true}, Flip{true, true}}) {
        if ((flip.x && !rule.mirror.x) || (flip.y && !rule.mirror.y)) continue;
        if (!pattern_fits(map, layer.rules, rule, values, cell, flip)) continue;
        if (!is_lucky(rule, cell)) return false;
        covered = add_stamp(map, layer, rule, rank, cell, flip, decals) || covered;
        if (rule.break_on_match) return true;
    }
    return covered;
}

// Calls `visit(cell, painted)` for each cell of the layer, row by row.
template <class Visit>
void run_rules_everywhere(const Map& map, const Layer& layer, Visit visit) {
    const Area area = layer.cells.area();
    Grid<bool> masked(area);
    if (layer.rules.mask >= 0) {
        const Layer& mask = map.layers[static_cast<std::size_t>(layer.rules.mask)];
        const auto mark = [&](Point cell, TileRef) {
            if (area.contains(cell)) masked.set(cell, true);
        };
        mask.cells.for_each(mark);
        for (const Decal& decal : mask.decals.all()) mark(decal.cell, decal.tile);
    }
    const Layer& source = map.layers[static_cast<std::size_t>(layer.rules.source)];
    PaintedCell painted;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            run_rules(map, layer, source.cells, {x, y}, painted);
            if (masked.at({x, y})) painted = {};
            if (&source == &layer) painted.tile = source.cells.at({x, y});
            visit(Point{x, y}, painted);
        }
    }
}

} // namespace

void run_rules(const Map& map, const Layer& layer, const Grid<TileRef>& values, Point cell,
               PaintedCell& painted) {
    std::vector<Decal>& decals = painted.decals;
    painted.tile = {};
    decals.clear();
    auto rank = static_cast<int>(layer.rules.all.size());
    for (const AutoRule& rule : layer.rules.all) {
        const std::ptrdiff_t above = std::ssize(decals);
        const bool covered = run_rule(map, layer, rule, rank--, values, cell, decals);
        std::rotate(decals.begin(), decals.begin() + above, decals.end());
        if (covered) break;
    }
    if (layer.rules.fills_cells && !decals.empty() && decals.front().alpha == 1) {
        painted.tile = decals.front().tile;
        decals.erase(decals.begin());
    }
}

Area cells_reached(const Layer& layer, Point changed) {
    const int reach = layer.rules.reach;
    return intersect(Area::of(changed - Point{reach, reach}, {2 * reach + 1, 2 * reach + 1}),
                     layer.cells.area());
}

void paint_by_rules(Map& map) {
    for (Layer& layer : map.layers) {
        if (layer.rules.source < 0) continue;
        std::vector<Decal> decals;
        run_rules_everywhere(map, layer, [&](Point cell, const PaintedCell& painted) {
            layer.cells.set(cell, painted.tile);
            if (painted.tile) layer.ink = Area::of({}, layer.layout.tile);
            decals.insert(decals.end(), painted.decals.begin(), painted.decals.end());
        });
        std::ranges::stable_sort(decals, {}, &Decal::rank);
        layer.decals = Decals(std::move(decals));
    }
}

std::int64_t count_stale_cells(const Map& map, const Layer& layer) {
    if (layer.rules.source < 0) return 0;
    const auto with = [](std::uint64_t sum, const Decal& decal) {
        return Hasher().add(sum, decal.tile, decal.box, decal.alpha).value();
    };
    Grid<std::uint64_t> saved(layer.cells.area());
    for (const Decal& decal : layer.decals.all()) {
        if (saved.area().contains(decal.cell))
            saved.set(decal.cell, with(saved.at(decal.cell), decal));
    }
    std::int64_t stale = 0;
    run_rules_everywhere(map, layer, [&](Point cell, const PaintedCell& painted) {
        std::uint64_t sum = 0;
        for (const Decal& decal : painted.decals) sum = with(sum, decal);
        if (painted.tile != layer.cells.at(cell) || sum != saved.at(cell)) ++stale;
    });
    return stale;
}

Rect box_of_ldtk_tile(const Map& map, const Layer& layer, TileRef tile, Vec2 corner, int side,
                      Vec2 pivot) {
    // A tile at the sheet's edge can be smaller than the others.
    const Vec2 own = to_vec(map.tile(tile).picture.size());
    const auto placed = [&](double share, bool flipped, double extent) {
        return (flipped ? 1 - share : share) * (layer.layout.tile.width - side) +
               (flipped ? side - extent : 0);
    };
    return {corner.x + placed(pivot.x, tile.flip().x, own.x),
            corner.y + placed(pivot.y, tile.flip().y, own.y), own.x, own.y};
}

} // namespace troupe::detail
