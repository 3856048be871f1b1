// The part of Level that chooses tiles as the editors do: by LDtk's rules and Tiled's terrains.
#include "stage/level.hpp"

#include "content/terrain.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

bool has_any_tile(const Layer& layer, const LayerState& state, Point cell) {
    if (state.cells.at(cell)) return true;
    const Area pixels = layer.layout.pixels_of(Area::of(cell, {1, 1})).moved(rounded(layer.offset));
    return std::ranges::count(state.decals_in(layer, pixels), cell, &Decal::cell) > 0;
}

bool is_painted_as(const LayerState& state, Point cell, const PaintedCell& painted) {
    const auto same = [](const Decal& a, const Decal& b) {
        return a.tile == b.tile && a.box == b.box && a.rank == b.rank;
    };
    const LayerState::Stack stack = state.stacks.at(cell);
    return stack && state.cells.at(cell) == painted.tile &&
           std::ranges::equal(*stack, painted.decals, same);
}

LayerState::Stack stack_of(const PaintedCell& painted) {
    return std::make_shared<const std::vector<Decal>>(painted.decals);
}

} // namespace

Area Level::cells_to_paint(std::size_t ruled, int layer, Point cell) const {
    const Layer& target = map_->layers[ruled];
    if (target.rules.source == layer) return cells_reached(target, cell);
    if (target.rules.mask == layer) return intersect(Area::of(cell, {1, 1}), target.cells.area());
    return {};
}

bool Level::run_rules_at(std::size_t layer, Point cell, PaintedCell& painted) const {
    const AutoRules& rules = map_->layers[layer].rules;
    const auto source = static_cast<std::size_t>(rules.source);
    const auto mask = static_cast<std::size_t>(rules.mask);
    if (source != layer && layers_[layer].edited.at(cell)) return false;
    if (rules.mask >= 0 && has_any_tile(map_->layers[mask], layers_[mask], cell)) {
        painted = {};
    } else {
        run_rules(*map_, map_->layers[layer], layers_[source].cells, cell, painted);
    }
    if (source == layer) painted.tile = layers_[layer].cells.at(cell);
    return true;
}

void Level::paint_around(World& world, int layer, Point cell) {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (map_->layers[i].rules.source < 0) continue;
        const Area area = cells_to_paint(i, layer, cell);
        PaintedCell painted;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                if (run_rules_at(i, {x, y}, painted) && !is_painted_as(layers_[i], {x, y}, painted))
                    replace(world, i, {x, y}, painted.tile, stack_of(painted), false);
            }
        }
    }
}

void Level::paint_around_edits() {
    PaintedCell painted;
    const auto paint_once = [&](std::size_t layer, Area area) {
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                if (!layers_[layer].stacks.at({x, y}) && run_rules_at(layer, {x, y}, painted))
                    put(layer, {x, y}, painted.tile, stack_of(painted));
            }
        }
    };
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        for (const int cause : {map_->layers[i].rules.source, map_->layers[i].rules.mask}) {
            if (cause < 0) continue;
            layer(cause).edited.for_each(
                [&](Point cell, bool) { paint_once(i, cells_to_paint(i, cause, cell)); });
        }
    }
}

void Level::set_terrain(World& world, int layer, Point cell, std::string_view name, Point side) {
    const std::size_t index = editable("set_terrain", layer, cell);
    const Grid<TileRef>& cells = layers_[index].cells;
    const std::vector<TileEdit> edits =
        paint_terrain(*map_, map_->layers[index].layout, cells, unite(cells.area(), map_->cells),
                      cell, name, side);
    for (const TileEdit& edit : edits) set_tile(world, layer, edit.cell, edit.tile);
}

} // namespace troupe::detail
