#include "formats/tiled/objects.hpp"

#include "formats/limits.hpp"
#include "formats/tiled/xml.hpp"

#include <troupe/core/trig.hpp>

#include <algorithm>

namespace troupe::formats::tiled {
namespace {

TextFormat read_text_format(const Node& text) {
    // Justified text is drawn flush left.
    const std::size_t align = text["halign"].choice({"left", "center", "right", "justify"}) % 3;
    const std::size_t vertical = text["valign"].choice({"top", "center", "bottom"});
    return {.color = text["color"].color(black),
            .align = static_cast<Align>(align),
            .vertical_align = static_cast<double>(vertical) / 2,
            .wrap = text["wrap"].flag(false),
            .size = text["pixelsize"].whole(16)};
}

Decal decal_of_text(const MapObject& object) {
    // Wide enough for the words, in case they spill out of the box.
    const Area words = Area::of(rounded(object.text_box().corner()),
                                measure_text(object.text, object.text_style()));
    const Point size = rounded(object.size);
    const Area all = unite(words, Area::of(rounded(object.at), {size.x, size.y}));
    return {.box = to_rect(all), .pivot = object.at, .turn = object.turn, .alpha = object.opacity};
}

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
        object.text_format = read_text_format(source["text"]);
        if (object.text.size() > max_text_bytes)
            source.fail("its text is longer than the limit of 65,536 bytes");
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

MapObject read_shape(const Node& own, const Node& model, PropertyReader& properties) {
    const auto field = [&](const char* key) { return own[key].or_else(model[key]); };
    MapObject object{.id = own["id"].label(),
                     .name = field("name").label(),
                     .type = class_of(own).empty() ? class_of(model) : class_of(own),
                     .at = {own["x"].number(0), own["y"].number(0)},
                     .size = {field("width").number(0), field("height").number(0)},
                     .turn = radians(field("rotation").number(0)),
                     .visible = field("visible").flag(true),
                     .opacity = field("opacity").number(1),
                     .properties = properties.read(own)};
    if (!read_kind(own, object)) read_kind(model, object);
    if (own["template"]) object.properties.inherit(properties.read(model));
    return object;
}

void project(MapObject& object, const Layout& layout) {
    object.at = layout.to_screen(object.at);
    if (object.tile || object.shape == Shape::point || object.shape == Shape::text) return;
    if (object.points.empty()) {
        object.points = MapObject{.shape = object.shape, .size = object.size}.outline();
        object.shape = Shape::polygon;
    }
    for (Vec2& point : object.points) point = layout.to_screen(point) - layout.to_screen({});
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
    MapObject object = read_shape(own, model != nullptr ? model->object : own, properties_);
    const unsigned uses = object.type.empty() ? for_object | for_tile : unsigned{for_object};
    // A template's gid is of the template's own tileset.
    const bool borrowed = model != nullptr && !own["gid"];
    if (const Node gid = borrowed ? model->object["gid"] : own["gid"]) {
        const auto bits = static_cast<std::uint32_t>(gid.whole_in(0, 0xffffffff));
        wear_tile(object, at_place(gid.place(), [&] {
                      return tilesets_.tile_of(bits, borrowed ? model->numbering : numbering);
                  }));
    }
    properties_.add_defaults(object.properties, object.type, uses);
    if (map_.layout.orientation == Orientation::isometric) project(object, map_.layout);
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

void Objects::read(const Node& source, const Tilesets::Numbering& numbering, Layer& layer) {
    std::vector<Decal> decals;
    for (const Node entry : source["objects"]) {
        reading_.findings.attempt([&] {
            MapObject object = read_object(entry, numbering);
            object.at += layer.offset;
            if (object.visible && (object.tile || object.shape == Shape::text)) {
                decals.push_back(object.tile ? map_.decal_of(object) : decal_of_text(object));
                decals.back().object = static_cast<int>(layer.objects.size());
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
