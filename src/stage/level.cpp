#include "stage/level.hpp"

#include "content/map_index.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace troupe::detail {
namespace {

// An infinite map's layer spans only its own chunks until it is first changed.
template <class T>
void set_widening(Grid<T>& grid, const Map& map, const Layer& layer, Point cell, const T& value) {
    if (!grid.area().contains(cell)) {
        if (value == T{}) return;
        Grid<T> wider(unite(layer.cells.area(), map.cells));
        grid.for_each([&](Point at, const T& old) { wider.set(at, old); });
        grid = wider;
    }
    grid.set(cell, value);
}

std::uint64_t sum_of(std::size_t layer, Point cell, TileRef tile, const LayerState::Stack& stack) {
    Hasher hasher;
    hasher.add(layer, cell, tile.key());
    if (stack) hasher.add(*stack);
    return hasher.value();
}

} // namespace

Level::Level(std::shared_ptr<const Map> map, MapUse use, World& world)
    : loaded_(map), map_(std::move(map)), use_(use),
      layers_(map_->layers.begin(), map_->layers.end()) {
    build_cells(world);
}

std::size_t Level::checked(int index) const {
    if (index < 0 || index >= std::ssize(layers_)) {
        throw Error(fmt::format("the map has no layer {}; get one from stage.layer(name)", index));
    }
    return static_cast<std::size_t>(index);
}

const LayerState& Level::layer(int index) const { return layers_[checked(index)]; }

void Level::build_cells(World& world) {
    if (collides()) builder_.build(world, source());
}

void Level::show_layer(int index, bool shown) { layers_[checked(index)].shown = shown; }

void Level::set_tag_rule(World& world, int index, TagRule rule) {
    layers_[checked(index)].tag_rule = rule;
    build_cells(world);
}

void Level::add_layer(World& world, const std::string& name, std::optional<int> below) {
    if (map_->cells.empty())
        throw Error("add_layer: the stage has no map; make it from one, such as Map::blank");
    if (std::ranges::count(map_->layers, name, &Layer::name) > 0)
        throw Error("add_layer: the map already has a layer " + quote(name));
    const auto above = below ? std::optional(map_->layers[checked(*below)].name) : std::nullopt;
    added_layers_.push_back({name, above, map_});
    reload(world, loaded_);
}

[[gnu::noinline]] void Level::put(std::size_t layer, Point cell, TileRef tile,
                                  const LayerState::Stack& stack) {
    LayerState& state = layers_[layer];
    const Layout& layout = map_->layers[layer].layout;
    set_widening(state.cells, *map_, map_->layers[layer], cell, tile);
    if (tile && std::exchange(state.inked[tile.index() % state.inked.size()], tile) != tile)
        state.ink = unite(state.ink, map_->ink_of(tile, layout));
    for (const Decal& decal : stack ? std::span(*stack) : std::span<const Decal>()) {
        const Area box = Area::of(rounded(decal.box.corner()) - layout.corner_of(cell),
                                  {rounded(decal.box.width) + 1, rounded(decal.box.height) + 1});
        state.stack_ink = unite(state.stack_ink, box);
    }
    set_widening(state.stacks, *map_, map_->layers[layer], cell, stack);
}

// Flattened, since for most tiles most of these calls give an empty area at once.
[[gnu::flatten]] void Level::replace(World& world, std::size_t layer, Point cell, TileRef tile,
                                     const LayerState::Stack& stack, bool reclaims_cell) {
    const TileRef was = layers_[layer].cells.at(cell);
    tile_edits_ +=
        sum_of(layer, cell, tile, stack) - sum_of(layer, cell, was, layers_[layer].stacks.at(cell));
    if (!can_collide(map_->layers[layer]) || !builder_.is_built_on(world))
        return put(layer, cell, tile, stack);
    Area terrain = builder_.cells_under_terrain(world, source(), cell);
    put(layer, cell, tile, stack);
    terrain = unite(terrain, builder_.cells_under_terrain(world, source(), cell));

    const Area under = unite(builder_.cells_under(world, source(), layer, cell, was),
                             builder_.cells_under(world, source(), layer, cell, tile));
    // The tile takes over its own cell from `World::set_cell`, unless it is only decoration.
    const bool decoration = (tile || was) && under.empty();
    const Area reclaimed =
        reclaims_cell && !decoration ? builder_.cells_under(layer, cell) : Area{};
    const Area under_decals = builder_.cells_under_decals(world, source(), layer, cell);
    builder_.rebuild(world, source(), unite(unite(under, under_decals), unite(terrain, reclaimed)),
                     reclaimed);
}

std::size_t Level::editable(const char* call, int layer, Point cell) const {
    const std::size_t index = checked(layer);
    if (map_->layers[index].kind != Layer::Kind::tiles)
        throw Error(
            fmt::format("{}: {} is not a tile layer", call, quote(map_->layers[index].name)));
    if (!layers_[index].cells.area().contains(cell) && !map_->cells.contains(cell))
        throw Error(fmt::format("{}: the cell {},{} is outside the map", call, cell.x, cell.y));
    return index;
}

void Level::set_tile(World& world, int layer, Point cell, TileRef tile) {
    const std::size_t index = editable("set_tile", layer, cell);
    if (tile.index() >= map_->tiles.size()) throw Error("set_tile: that tile is of another map");
    set_widening(layers_[index].edited, *map_, map_->layers[index], cell, true);
    replace(world, index, cell, tile, nullptr, true);
    paint_around(world, layer, cell);
}

std::optional<Level::ObjectPlace> Level::place_of(const MapObject& object) const {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const std::vector<MapObject>& all = map_->layers[i].objects;
        if (std::less_equal()(all.data(), &object) && std::less()(&object, all.data() + all.size()))
            return ObjectPlace(i, static_cast<std::size_t>(&object - all.data()));
    }
    for (const MapObject* same : MapIndex::objects(*map_, &MapObject::id, object.id)) {
        if (!object.id.empty() || same->at == object.at) return place_of(*same);
    }
    return {};
}

void Level::set_object(World& world, ObjectPlace place, ObjectState state) {
    const auto [layer, index] = place;
    std::vector<ObjectState>& states = layers_[layer].objects;
    states.resize(map_->layers[layer].objects.size());
    object_edits_ += Hasher().add(layer, index, state).value() -
                     Hasher().add(layer, index, states[index]).value();
    states[index] = state;
    if (builder_.is_built_on(world))
        builder_.rebuild(world, source(), builder_.objects().cells_of(layer, index));
}

std::vector<const MapObject*> Level::objects_in(const World& world, Rect box) const {
    if (!builder_.is_built_on(world)) return {};
    const Vec2 tile = to_vec(world.grid().tile);
    const Lattice squares = world.grid().squares();
    const Area cells = unite(Area::of(squares.cell_at(box.corner()), {1, 1}),
                             Area::of(squares.cell_at(box.corner() + box.size()), {1, 1}));
    std::set<ObjectPlace> places;
    builder_.objects().for_each_in(intersect(cells, world.grid().cells), [&](const auto& entry) {
        const Rect local = box.moved({-entry.cell.x * tile.x, -entry.cell.y * tile.y});
        const auto reaches = [&](const CellPart& part) { // also a fence, which has no area
            const Rect own = part.box.value_or(Rect{});
            return own.x < local.right() && local.x < own.right() && own.y < local.bottom() &&
                   local.y < own.bottom();
        };
        if (entry.counts(layers_) && std::ranges::any_of(world.cell_parts(entry.kind), reaches))
            places.emplace(entry.layer, entry.object);
    });
    std::vector<const MapObject*> found;
    found.reserve(places.size());
    for (const auto& [layer, index] : places) found.push_back(&map_->layers[layer].objects[index]);
    return found;
}

std::size_t Level::heap_bytes() const {
    std::size_t bytes = layers_.size() * sizeof(LayerState);
    for (const LayerState& layer : layers_) bytes += layer.objects.size();
    return bytes;
}

} // namespace troupe::detail
