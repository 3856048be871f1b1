#include "stage/level.hpp"

#include "stage/cell_builder.hpp"
#include "world/access.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace troupe::detail {
namespace {

// Walls are often drawn just outside a map. This many cells around it are kept.
constexpr int border = 32;

Area grown(Area area, Size by) {
    return {area.x - by.width, area.y - by.height, area.width + 2 * by.width,
            area.height + 2 * by.height};
}

GridDef grid_for(const Map& map) {
    const Size tile = map.layout.tile;
    const Size half{rounded(max_edge) / tile.width, rounded(max_edge) / tile.height};
    return {intersect(grown(map.cells, {border, border}), grown({}, half)), tile, {}, map.cells};
}

void keep_spawned(const Layer& from, const LayerState& old, const Layer& to, LayerState& state) {
    std::vector<std::string> ids;
    for (std::size_t i = 0; i < old.spawned.size(); ++i) {
        if (old.spawned[i]) ids.push_back(from.objects[i].id);
    }
    std::ranges::sort(ids);
    for (const MapObject& object : to.objects)
        state.spawned.push_back(std::ranges::binary_search(ids, object.id));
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

Level::Level(std::shared_ptr<const Map> map, MapUse use, World& world)
    : map_(std::move(map)), use_(use), layers_(map_->layers.begin(), map_->layers.end()) {
    build_cells(world);
}

std::size_t Level::checked(int index) const {
    if (index < 0 || index >= std::ssize(layers_)) {
        throw Error(fmt::format("the map has no layer {}; get one from stage.layer(name)", index));
    }
    return static_cast<std::size_t>(index);
}

LayerState& Level::layer(int index) { return layers_[checked(index)]; }
const LayerState& Level::layer(int index) const { return layers_[checked(index)]; }

bool Level::collides() const {
    return use_ == MapUse::level && map_->layout.orientation == Orientation::orthogonal &&
           !map_->cells.empty();
}

void Level::build_cells(World& world) {
    if (!collides()) return;
    std::vector<OwnCell> own;
    world.cells().for_each([&](Point cell, CellKind kind) {
        if (kind != built_.at(cell)) own.push_back(own_cell(world, cell));
    });
    built_.for_each([&](Point cell, CellKind) {
        if (world.cell(cell) == CellKind{}) own.push_back({cell, {}});
    });
    WorldAccess::regrid(world, grid_for(*map_));
    const Area cells = world.grid().cells;
    CellBuilder builder(world, cells);
    bool any_fixed = false;
    for (const Layer& layer : map_->layers) {
        if (!can_collide(layer) || !is_collision_layer(layer)) continue;
        for (const MapObject& object : layer.objects)
            builder.add_outline(outline_of_object(object));
        any_fixed = any_fixed || !layer.objects.empty();
    }
    fixed_ = any_fixed ? world.cells() : Grid<CellKind>();
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (can_collide(map_->layers[i])) builder.add_layer(*map_, map_->layers[i], layers_[i], {});
    }
    built_ = world.cells();
    put_back(world, own);
}

void Level::rebuild_cells(World& world, Area pixels, Area replaced) {
    const Size tile = map_->layout.tile;
    const Area cells =
        intersect(grown(map_->layout.cells_with_corner_in(pixels), {1, 1}), world.grid().cells);
    const auto for_each_cell = [&](auto visit) {
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int x = cells.x; x < cells.right(); ++x) visit(Point{x, y});
        }
    };
    std::vector<OwnCell> own;
    for_each_cell([&](Point cell) {
        const Area box = Area::of({cell.x * tile.width, cell.y * tile.height}, tile);
        if (world.cell(cell) != built_.at(cell) && intersect(box, replaced).empty())
            own.push_back(own_cell(world, cell));
        world.set_cell(cell, fixed_.at(cell));
    });
    CellBuilder builder(world, cells);
    const Area reached = grown(map_->layout.pixels_of(cells), {2 * tile.width, 2 * tile.height});
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const Layer& layer = map_->layers[i];
        if (!can_collide(layer)) continue;
        const Area ink = unite(layers_[i].ink, Area::of({}, layer.layout.tile));
        const Area corners{reached.x - ink.right(), reached.y - ink.bottom(),
                           reached.width + ink.width, reached.height + ink.height};
        builder.add_layer(*map_, layer, layers_[i],
                          layer.layout.cells_with_corner_in(corners.moved(-rounded(layer.offset))));
    }
    for_each_cell([&](Point cell) {
        if (built_.area().contains(cell)) built_.set(cell, world.cell(cell));
    });
    put_back(world, own);
}

void Level::put(std::size_t layer, Point cell, TileRef tile) {
    LayerState& state = layers_[layer];
    const auto widen = [&](auto& grid) {
        auto wider =
            std::remove_reference_t<decltype(grid)>(unite(state.cells.area(), map_->cells));
        grid.for_each([&](Point at, auto value) { wider.set(at, value); });
        grid = wider;
    };
    // An infinite map's layer spans only its own chunks until it is first changed.
    if (!state.cells.area().contains(cell)) widen(state.cells);
    if (!state.edited.area().contains(cell)) widen(state.edited);
    state.cells.set(cell, tile);
    state.edited.set(cell, true);
    if (tile) state.ink = unite(state.ink, map_->ink_of(tile, map_->layers[layer].layout));
}

void Level::set_tile(World& world, int layer, Point cell, TileRef tile) {
    const std::size_t index = checked(layer);
    const Layer& source = map_->layers[index];
    const LayerState& state = layers_[index];
    if (source.kind != Layer::Kind::tiles)
        throw Error("set_tile: " + quote(source.name) + " is not a tile layer");
    if (tile.index() >= map_->tiles.size()) throw Error("set_tile: that tile is of another map");
    if (!state.cells.area().contains(cell) && !map_->cells.contains(cell)) {
        throw Error(fmt::format("set_tile: the cell {},{} is outside the map", cell.x, cell.y));
    }
    const auto sum_of = [&](TileRef ref) { return Hasher().add(layer, cell, ref.key()).value(); };
    tile_edits_ += sum_of(tile) - sum_of(state.cells.at(cell));
    const TileRef was = state.cells.at(cell);
    put(index, cell, tile);
    if (!collides() || !can_collide(source)) return;
    // The tile takes over its own cell from `World::set_cell`, unless it is only decoration.
    const auto has_tags = [&](TileRef ref) {
        return ref && std::ranges::any_of(outline_in_layer(*map_, source, state, ref).parts,
                                          [](const CellPart& part) { return !part.names.empty(); });
    };
    const bool decoration = (tile || was) && !has_tags(tile) && !has_tags(was);
    const Point corner = source.layout.corner_of(cell) + rounded(source.offset);
    const Area own = Area::of(corner, source.layout.tile);
    rebuild_cells(world, unite(state.ink.moved(corner), own), decoration ? Area{} : own);
}

void Level::reload(World& world, std::shared_ptr<const Map> map) {
    const std::shared_ptr<const Map> old_map = std::exchange(map_, std::move(map));
    const std::vector<LayerState> old_layers =
        std::exchange(layers_, {map_->layers.begin(), map_->layers.end()});
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const Layer& layer = map_->layers[i];
        const int was = counterpart(*map_, static_cast<int>(i), *old_map);
        if (was < 0) continue;
        const Layer& old_layer = old_map->layers[static_cast<std::size_t>(was)];
        const LayerState& old = old_layers[static_cast<std::size_t>(was)];
        layers_[i].tag_rule = old.tag_rule;
        if (old.shown != old_layer.visible) layers_[i].shown = old.shown;
        keep_spawned(old_layer, old, layer, layers_[i]);
        old.edited.for_each([&](Point cell, bool) {
            if (layer.cells.area().contains(cell) || map_->cells.contains(cell)) {
                put(i, cell, translated(old.cells.at(cell), *old_map, *map_));
            }
        });
    }
    build_cells(world);
}

std::ptrdiff_t Level::spawned_objects() const {
    std::ptrdiff_t count = 0;
    for (const LayerState& layer : layers_) count += std::ranges::count(layer.spawned, true);
    return count;
}

TileRef translated(TileRef ref, const Map& from, const Map& to) {
    const Tile& tile = from.tile(ref);
    if (tile.tileset < 0) return {};
    const std::string& name = from.tilesets.at(static_cast<std::size_t>(tile.tileset)).name;
    try {
        return TileRef(to.find_tile(name, tile.id).index(), ref.flip(), ref.turn_120());
    } catch (const Error&) {
        return {};
    }
}

int counterpart(const Map& from, int layer, const Map& to) {
    const std::string& name = from.layers[static_cast<std::size_t>(layer)].name;
    auto namesakes =
        std::ranges::count(from.layers.begin(), from.layers.begin() + layer, name, &Layer::name);
    for (std::size_t i = 0; i < to.layers.size(); ++i) {
        if (to.layers[i].name == name && namesakes-- == 0) return static_cast<int>(i);
    }
    return -1;
}

} // namespace troupe::detail
