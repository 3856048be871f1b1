#include "formats/tiled/objects.hpp"

#include "formats/tiled/properties.hpp"
#include "formats/tiled/xml.hpp"

#include <troupe/core/trig.hpp>

#include <algorithm>

namespace troupe::formats::tiled {
namespace {

bool read_kind(const Node& source, MapObject& object) {
    for (const auto& [key, shape] :
         {std::pair("polygon", Shape::polygon), {"polyline", Shape::polyline}}) {
        if (!source[key]) continue;
        object.shape = shape;
        for (const Node point : source[key]) {
            object.points.push_back({point["x"].number(), point["y"].number()});
        }
    }
    if (source["ellipse"].flag(false)) object.shape = Shape::ellipse;
    if (source["capsule"].flag(false)) object.shape = Shape::capsule;
    if (source["point"].flag(false)) object.shape = Shape::point;
    if (source["text"]) {
        object.shape = Shape::text;
        object.text = source["text"]["text"].text("");
    }
    return object.shape != Shape::rectangle;
}

} // namespace

Node read_template(const Node& reference, FileSource& files) {
    const Path file = reference.file_named();
    Node root = at_place(reference.place(), [&] { return read_document(file, files); });
    if (!root["object"]) root.fail("is not a template: it holds no object");
    refuse_nested_template(root);
    return root;
}

void refuse_nested_template(const Node& root) {
    const Node inner = root["object"]["template"];
    if (!inner) return;
    inner.fail(inner.file_named() == root.file().lexically_normal()
                   ? "the template refers to itself"
                   : "a template cannot refer to another template");
}

MapObject read_shape(const Node& own, const Node& model, const Path& map_file) {
    const auto field = [&](const char* key) { return own[key].or_else(model[key]); };
    MapObject object{.id = own["id"].label(),
                     .name = field("name").label(),
                     .type = class_of(own).empty() ? class_of(model) : class_of(own),
                     .at = {own["x"].number(0), own["y"].number(0)},
                     .size = {field("width").number(0), field("height").number(0)},
                     .turn = radians(field("rotation").number(0)),
                     .visible = field("visible").flag(true),
                     .opacity = field("opacity").number(1),
                     .properties = read_properties(own, map_file)};
    if (!read_kind(own, object)) read_kind(model, object);
    if (own["template"]) object.properties.inherit(read_properties(model, map_file));
    return object;
}

const Objects::Template& Objects::template_named(const Node& reference) {
    const Path file = reference.file_named();
    if (const auto known = templates_.find(file); known != templates_.end()) return known->second;
    const Node root = read_template(reference, reading_.files);
    Template loaded{root["object"], {}};
    if (root["tileset"]) tilesets_.add(root["tileset"], loaded.numbering);
    return templates_.emplace(file, std::move(loaded)).first->second;
}

MapObject Objects::read_object(const Node& own, const Tilesets::Numbering& numbering) {
    const Template* model = own["template"] ? &template_named(own["template"]) : nullptr;
    MapObject object = read_shape(own, model != nullptr ? model->object : own, own.file());
    // A template's gid is of the template's own tileset.
    const bool borrowed = model != nullptr && !own["gid"];
    if (const Node gid = borrowed ? model->object["gid"] : own["gid"]) {
        const auto bits = static_cast<std::uint32_t>(gid.whole_in(0, 0xffffffff));
        wear_tile(object, at_place(gid.place(), [&] {
                      return tilesets_.tile_of(bits, borrowed ? model->numbering : numbering);
                  }));
    }
    if (map_.layout.orientation == Orientation::isometric) project(object);
    return object;
}

void Objects::wear_tile(MapObject& object, TileRef ref) const {
    if (!ref) return;
    const Tile& tile = map_.tile(ref);
    object.tile = ref;
    object.pivot = tilesets_.pivot_of(ref);
    if (object.size.x == 0) object.size.x = tile.picture.size().width;
    if (object.size.y == 0) object.size.y = tile.picture.size().height;
    if (object.type.empty()) object.type = tile.type;
    object.properties.inherit(tile.properties);
}

// On an isometric map, both coordinates run along the grid, in units of the tile's height.
void Objects::project(MapObject& object) const {
    const Vec2 tile = to_vec(map_.layout.tile);
    const auto slanted = [&](Vec2 p) { return Vec2{(p.x - p.y) * tile.x / tile.y, p.x + p.y} / 2; };
    object.at = slanted(object.at) + Vec2{map_.layout.rows * tile.x / 2, 0};
    if (object.tile || object.shape == Shape::point || object.shape == Shape::text) return;
    if (object.points.empty()) {
        object.points = MapObject{.shape = object.shape, .size = object.size}.outline();
        object.shape = Shape::polygon;
    }
    std::ranges::transform(object.points, object.points.begin(), slanted);
}

Decal Objects::decal_of(const MapObject& object, int index) const {
    const Tile stretched{.picture = map_.frame_of(object.tile, 0).picture,
                         .offset = map_.tile(object.tile).offset,
                         .fills_cell = true,
                         .keeps_shape = map_.tile(object.tile).keeps_shape};
    const Flip flip = object.tile.flip();
    return {.tile = object.tile,
            .box = Map::box_in_cell(stretched, flip, object.size).moved(object.box().corner()),
            .pivot = object.at,
            .turn = object.turn,
            .alpha = object.opacity,
            .object = index};
}

void Objects::read(const Node& source, const Tilesets::Numbering& numbering, Layer& layer) {
    std::vector<Decal> decals;
    for (const Node entry : source["objects"]) {
        reading_.findings.attempt([&] {
            MapObject object = read_object(entry, numbering);
            object.at += layer.offset;
            if (object.tile && object.visible) {
                decals.push_back(decal_of(object, static_cast<int>(layer.objects.size())));
            }
            layer.objects.push_back(std::move(object));
        });
    }
    if (source["draworder"].choice({"topdown", "index"}) == 0) {
        std::ranges::stable_sort(decals, {}, [](const Decal& decal) { return decal.pivot.y; });
    }
    layer.decals = Decals(std::move(decals));
}

} // namespace troupe::formats::tiled
