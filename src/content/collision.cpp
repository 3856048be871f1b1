#include "content/collision.hpp"

#include "content/surface_rules.hpp"
#include "content/terrain.hpp"

#include <troupe/core/trig.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

Outline tagged(Outline outline, const TagNames& tags, CellSurface surface) {
    if (tags.empty() && surface == CellSurface{}) return {};
    for (CellPart& part : outline.parts) {
        part.names = tags;
        part.surface = surface;
        part.one_way = has_tag(tags, "one_way");
    }
    return outline;
}

Outline box_of_size(Size size) { return {{{.box = to_rect(Area::of({}, size))}}}; }

Outline whole_cell(const Layout& layout) {
    if (layout.has_square_cells()) return box_of_size(layout.grid_tile());
    const auto [width, height] = to_vec(layout.cell_size());
    const Vec2 pitch = to_vec(layout.corner_of({1, 1}) - layout.corner_of({}));
    if (layout.stagger_x) {
        const double tip = width - pitch.x;
        return outline_of_polygon({{0, height / 2},
                                   {tip, 0},
                                   {pitch.x, 0},
                                   {width, height / 2},
                                   {pitch.x, height},
                                   {tip, height}});
    }
    const double tip = height - pitch.y;
    return outline_of_polygon({{width / 2, 0},
                               {width, tip},
                               {width, pitch.y},
                               {width / 2, height},
                               {0, pitch.y},
                               {0, tip}});
}

/// A quarter of the cell: in a corner, or from the middle to an edge.
Outline side_of_cell(Size cell, Point side) {
    const auto span = [](int length, int way) {
        return std::pair(length * (way + 1) / 4, length * (way + 3) / 4);
    };
    const auto [left, right] = span(cell.width, side.x);
    const auto [top, bottom] = span(cell.height, side.y);
    return {{{.box = to_rect(Area{left, top, right - left, bottom - top})}}};
}

/// The corners of a shape, once its tile is flipped and fills the box.
std::vector<Vec2> shape_in_box(const Tile& tile, const MapObject& shape, Flip flip, Rect box) {
    std::vector<Vec2> corners = shape.outline();
    for (Vec2& p : corners) {
        Vec2 size = to_vec(tile.picture.size());
        if (flip.diagonal) {
            p = {p.y, p.x};
            size = {size.y, size.x};
        }
        p = {flip.x ? size.x - p.x : p.x, flip.y ? size.y - p.y : p.y};
        p = box.corner() + Vec2{p.x * (box.width / size.x), p.y * (box.height / size.y)};
    }
    return corners;
}

bool is_open_line(Shape shape, const std::vector<Vec2>& corners) {
    return shape == Shape::polyline && (corners.size() <= 3 || corners.front() != corners.back());
}

/// `place(shape)` gives the corners of each of the tile's shapes.
template <class Place>
Outline outline_of_shapes(const Tile& tile, const TagNames& tags, CellSurface surface,
                          Place place) {
    Outline all;
    for (const MapObject& shape : tile.collision) {
        if (!is_collision_shape(shape)) continue;
        const std::vector<Vec2> corners = place(shape);
        all.add(tagged(is_open_line(shape.shape, corners) ? outline_of_line(corners)
                                                          : outline_of_polygon(corners),
                       with_tags(tags, shape.type, shape.properties),
                       read_surface(shape.type, shape.properties, surface).surface));
    }
    return all;
}

std::vector<Vec2> in_grid(const Layout& layout, std::vector<Vec2> corners) {
    for (Vec2& corner : corners) corner = layout.to_grid(corner);
    return corners;
}

// The values of an IntGrid are a tileset that is named as their layer is.
bool is_int_grid(const Map& map, const Layer& layer) {
    return std::ranges::any_of(map.tilesets, [&](const Tileset& set) {
        return set.name == layer.name && (set.count == 0 || map.tiles[set.first].fills_cell);
    });
}

} // namespace

bool can_collide(const Layer& layer) {
    return layer.kind != Layer::Kind::image && layer.parallax == Vec2{1, 1};
}

std::vector<Vec2> shape_on_object(const Map& map, const MapObject& object, const MapObject& shape) {
    std::vector<Vec2> corners =
        shape_in_box(map.tile(object.tile), shape, object.tile.flip(), map.decal_of(object).box);
    if (object.turn == 0) return corners;
    for (Vec2& corner : corners) corner = object.at + rotated(corner - object.at, object.turn);
    return corners;
}

LayerOutlines::LayerOutlines(const Map& map, const Layer& layer, TagRule rule)
    : map_(map), layer_(layer), rule_(rule), all_is_wall_(is_collision_layer(layer)) {}

TagNames LayerOutlines::tags_of(const Tile& tile, bool all_is_wall) const {
    return rule_ != nullptr ? rule_(tile) : default_tags(tile, all_is_wall);
}

Outline LayerOutlines::of_cell(TileRef ref) const {
    const Tile& tile = map_.tile(ref);
    const Layout& layout = layer_.layout;
    const TagNames tags = tags_of(tile, all_is_wall_);
    const CellSurface surface = surface_of(tile, ref.flip());
    if (!has_collision_shapes(tile)) return tagged(whole_cell(layout), tags, surface);

    // On a hexagonal map, the diagonal flip is a turn.
    const bool hexagonal = layout.orientation == Orientation::hexagonal;
    Flip flip = ref.flip();
    const int degrees = hexagonal ? (flip.diagonal ? 60 : 0) + (ref.turn_120() ? 120 : 0) : 0;
    flip.diagonal = flip.diagonal && !hexagonal;
    const Rect box = Map::box_in_cell(tile, flip, to_vec(layout.cell_size()));
    // The first cell of an isometric map is at the origin of grid space, wherever it is on screen.
    const Vec2 corner =
        layout.orientation == Orientation::isometric ? to_vec(layout.corner_of({})) : Vec2{};
    return outline_of_shapes(tile, tags, surface, [&](const MapObject& shape) {
        std::vector<Vec2> corners = shape_in_box(tile, shape, flip, box);
        for (Vec2& p : corners) {
            if (degrees != 0) p = box.center() + rotated(p - box.center(), radians(degrees));
            p += corner;
        }
        return in_grid(layout, std::move(corners));
    });
}

Outline LayerOutlines::of_terrain(TileRef ref) const {
    const Layout& layout = layer_.layout;
    const std::string most(terrain_of(map_, ref, {}));
    if (rule_ != nullptr || most.empty()) return {};
    const auto has_most = [&](Point side) {
        const std::string_view name = terrain_of(map_, ref, side);
        return name == most || (name.empty() && side.x * side.y == 0);
    };
    if (!layout.has_square_cells() || std::ranges::all_of(place_sides, has_most))
        return tagged(whole_cell(layout), terrain_tags(most), {});
    Outline all;
    for (const Point side : place_sides) {
        const std::string name(terrain_of(map_, ref, side));
        all.add(tagged(side_of_cell(layout.grid_tile(), side), terrain_tags(name), {}));
    }
    return all;
}

// What rules paint over an IntGrid, such as grass and shadows, is no wall for being in that layer.
Outline LayerOutlines::of_decal(TileRef ref) const {
    const Tile& tile = map_.tile(ref);
    return tagged(box_of_size(tile.picture.size()),
                  tags_of(tile, all_is_wall_ && !is_int_grid(map_, layer_)),
                  surface_of(tile, ref.flip()));
}

Outline LayerOutlines::of_object(const MapObject& object) const {
    if (!is_collision_shape(object) || (!object.tile && !all_is_wall_)) return {};
    const Tile& tile = map_.tile(object.tile);
    const TagNames tags = with_tags(object.tile ? tags_of(tile, all_is_wall_) : TagNames{"wall"},
                                    object.type, object.properties);
    const CellSurface surface =
        read_surface(object.type, object.properties, surface_of(tile, object.tile.flip())).surface;
    if (has_collision_shapes(tile)) {
        return outline_of_shapes(tile, tags, surface, [&](const MapObject& shape) {
            return in_grid(map_.layout, shape_on_object(map_, object, shape));
        });
    }
    if (!all_is_wall_ && !has_tag(tags, "wall")) return {}; // a picture, or a marker
    const MapObject whole{.size = to_vec(tile.picture.size())};
    const std::vector<Vec2> corners = in_grid(
        map_.layout, whole.box().empty() ? object.outline() : shape_on_object(map_, object, whole));
    // A line that runs around a field fences it in, and does not fill it.
    const bool is_line = is_open_line(object.shape, corners) ||
                         (object.shape == Shape::polyline && is_square_cornered(corners));
    return tagged(is_line ? outline_of_line(corners) : outline_of_polygon(corners), tags, surface);
}

} // namespace troupe::detail
