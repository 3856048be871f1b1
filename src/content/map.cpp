#include <troupe/content/map.hpp>

#include "content/levels.hpp"
#include "content/map_index.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>
#include <troupe/core/trig.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

namespace troupe {
namespace {

[[noreturn]] void refuse_unknown(const Map& map, std::string_view what, std::string_view name,
                                 std::set<std::string> known) {
    known.erase("");
    throw Error(fmt::format("{}: no {} {}{}", detail::label_of(map), what, quote(name),
                            suggest(name, std::vector(known.begin(), known.end()))));
}

// A box with its corners rounded to these radii, in eight pieces a corner.
std::vector<Vec2> rounded_box(Rect box, Vec2 radius) {
    std::vector<Vec2> corners;
    const Vec2 straight = box.size() / 2 - radius;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 side{quarter == 0 || quarter == 3 ? 1.0 : -1.0, quarter < 2 ? 1.0 : -1.0};
        for (int i = 0; i <= 8; ++i) {
            const Vec2 way = direction((quarter + i / 8.0) * pi / 2);
            corners.push_back(box.center() + Vec2{side.x * straight.x + way.x * radius.x,
                                                  side.y * straight.y + way.y * radius.y});
        }
    }
    return corners;
}

} // namespace

Rect MapObject::box() const {
    if (points.empty()) return {at.x - pivot.x * size.x, at.y - pivot.y * size.y, size.x, size.y};
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return {at.x + left.x, at.y + top.y, right.x - left.x, bottom.y - top.y};
}

std::vector<Vec2> MapObject::outline() const {
    const Rect local = box().moved(-at);
    std::vector<Vec2> corners = points;
    if (shape == Shape::point) {
        corners = {{}};
    } else if (shape == Shape::ellipse) {
        corners = rounded_box(local, size / 2);
    } else if (shape == Shape::capsule) {
        corners = rounded_box(local, Vec2{0.5, 0.5} * std::min(size.x, size.y));
    } else if (shape == Shape::rectangle || shape == Shape::text) {
        corners = {local.corner(),
                   {local.right(), local.y},
                   local.corner() + size,
                   {local.x, local.bottom()}};
    }
    for (Vec2& corner : corners) corner = at + (turn == 0 ? corner : rotated(corner, turn));
    return corners;
}

TextStyle MapObject::text_style(const Font* font) const {
    const double line = 1.2 * text_format.size; // as most fonts have it
    const int own_line = std::max((font != nullptr ? *font : built_in_font()).line_height(), 1);
    return {.color = text_format.color,
            .align = text_format.align,
            .width = text_format.wrap ? std::max(rounded(size.x), 0) : 0,
            .scale = std::clamp(rounded(line) / own_line, 1, 64),
            .font = font};
}

Rect MapObject::text_box(const Font* font) const {
    const Vec2 words = to_vec(measure_text(text, text_style(font)));
    const Vec2 spare = size - words;
    const double share = static_cast<int>(text_format.align) / 2.0;
    return Rect{spare.x * share, spare.y * text_format.vertical_align, words.x, words.y}.moved(
        box().corner());
}

bool Layer::is_called(std::string_view wanted) const {
    return name == wanted || std::ranges::count(groups, wanted) > 0;
}

const Tile& Map::frame_of(TileRef ref, std::int64_t milliseconds) const {
    const Tile& still = tiles[ref.index()];
    if (still.animation.empty()) return still;
    const std::int64_t now =
        floor_mod(milliseconds, std::max<std::int64_t>(still.animation.back().until, 1));
    const auto step = std::ranges::upper_bound(still.animation, now, {}, &Tile::Step::until);
    return tiles[(step == still.animation.end() ? still.animation.front() : *step).tile];
}

TileRef Map::find_tile(std::string_view tileset, int tile_id) const {
    for (const Tileset& set : tilesets) {
        if (set.name != tileset) continue;
        const auto own = std::span(tiles).subspan(set.first, set.count);
        const auto found = std::ranges::lower_bound(own, tile_id, {}, &Tile::id);
        if (found == own.end() || found->id != tile_id) {
            throw Error(fmt::format("{}: the tileset {} has no tile {}", detail::label_of(*this),
                                    quote(tileset), tile_id));
        }
        return TileRef(set.first + static_cast<std::uint32_t>(found - own.begin()));
    }
    std::set<std::string> known;
    for (const Tileset& set : tilesets) known.insert(set.name);
    refuse_unknown(*this, "tileset", tileset, known);
}

TileRef Map::find_tile(std::string_view tile_type) const {
    if (const auto found = detail::MapIndex::tile(*this, tile_type)) return *found;
    std::set<std::string> known;
    for (const Tile& each : tiles) known.insert(each.type);
    refuse_unknown(*this, "tile of the class", tile_type, known);
}

int Map::layer_index(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &Layer::name);
    if (found != layers.end()) return static_cast<int>(found - layers.begin());
    std::set<std::string> known;
    for (const Layer& layer : layers) known.insert(layer.name);
    refuse_unknown(*this, "layer", name, known);
}

const MapObject& Map::object(std::string_view name) const {
    for (const auto key : {&MapObject::name, &MapObject::id}) {
        if (name.empty()) break;
        const std::vector<const MapObject*> found = detail::MapIndex::objects(*this, key, name);
        if (found.size() > 1) {
            throw Error(fmt::format("{}: objects {} and {} are both named {}",
                                    detail::label_of(*this), one_line(found[0]->id),
                                    one_line(found[1]->id), quote(name)));
        }
        if (!found.empty()) return *found[0];
    }
    std::set<std::string> known;
    for (const Layer& layer : layers) {
        for (const MapObject& each : layer.objects) known.insert(each.name);
    }
    refuse_unknown(*this, "object named", name, known);
}

std::vector<const MapObject*> Map::objects_of(std::string_view object_type) const {
    return detail::MapIndex::objects(*this, &MapObject::type, object_type);
}

Decal Map::decal_of(const MapObject& tile_object) const {
    const TileRef ref = tile_object.tile;
    const Tile stretched{.picture = frame_of(ref, 0).picture,
                         .offset = tile(ref).offset,
                         .fills_cell = true,
                         .keeps_shape = tile(ref).keeps_shape};
    return {
        .tile = ref,
        .box =
            box_in_cell(stretched, ref.flip(), tile_object.size).moved(tile_object.box().corner()),
        .pivot = tile_object.at,
        .turn = tile_object.turn,
        .alpha = tile_object.opacity};
}

Rect Map::box_in_cell(const Tile& tile, Flip flip, Vec2 cell) {
    const Vec2 picture = to_vec(tile.picture.size());
    if (tile.picture.size().empty()) return {0, 0, cell.x, cell.y};
    Vec2 frame = tile.fills_cell ? cell : picture;
    Vec2 scale{frame.x / picture.x, frame.y / picture.y};
    if (tile.keeps_shape) scale.x = scale.y = std::min(scale.x, scale.y);
    Vec2 size{picture.x * scale.x, picture.y * scale.y};
    if (flip.diagonal) {
        frame = {frame.y, frame.x};
        size = {size.y, size.x};
    }
    return {tile.offset.x * scale.x + (frame.x - size.x) / 2,
            tile.offset.y * scale.y + cell.y - (frame.y + size.y) / 2, size.x, size.y};
}

Area Map::ink_of(TileRef ref, const Layout& in) const {
    const bool turned =
        in.orientation == Orientation::hexagonal && (ref.flip().diagonal || ref.turn_120());
    const auto ink = [&](const Tile& frame) {
        const Rect box = box_in_cell(frame, turned ? Flip{} : ref.flip(), to_vec(in.cell_size()));
        const Vec2 half = turned ? Vec2{0.5, 0.5} * (length(box.size()) + 2) : box.size() / 2;
        const Point first = rounded(box.center() - half - Vec2{0.499, 0.499});
        const Point end = rounded(box.center() + half + Vec2{0.499, 0.499});
        return Area{first.x, first.y, end.x - first.x, end.y - first.y};
    };
    Area all = ink(tile(ref));
    for (const Tile::Step& step : tile(ref).animation) all = unite(all, ink(tiles.at(step.tile)));
    return all;
}

} // namespace troupe
