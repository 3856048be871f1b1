#include "formats/ldtk/entities.hpp"

#include "formats/ldtk/fields.hpp"

#include <troupe/core/names.hpp>
#include <troupe/gfx/canvas.hpp>

#include <algorithm>

namespace troupe::formats::ldtk {
namespace {

// The modes that cut or repeat the tile are drawn once, at the entity's size.
Picture composed(const Picture& picture, const MapObject& entity, const Node& definition) {
    Image image({rounded(entity.size.x), rounded(entity.size.y)});
    Canvas canvas(image);
    const std::string mode = definition["tileRenderMode"].text();
    const Vec2 own = to_vec(picture.size());
    if (mode == "Repeat") {
        canvas.repeat(picture, image.area());
    } else if (mode == "NineSlice") {
        const std::vector<double> border =
            definition["nineSliceBorders"].numbers(4, 4); // up, clockwise
        const Point corner = rounded(Vec2{border[3], border[0]});
        const Point size = rounded(own - Vec2{border[1] + border[3], border[0] + border[2]});
        canvas.panel(picture, {corner.x, corner.y, size.x, size.y}, image.area());
    } else {
        const double scale =
            mode == "Cover" ? std::max(entity.size.x / own.x, entity.size.y / own.y) : 1;
        const auto at_pivot = [&](Vec2 size) {
            return Vec2{size.x * entity.pivot.x, size.y * entity.pivot.y};
        };
        canvas.draw_exact(picture, at_pivot(entity.size),
                          {.pivot = at_pivot(own), .scale = {scale, scale}});
    }
    return Picture(std::move(image));
}

class EntityReader {
public:
    EntityReader(const Project& project, const Map& map, Atlases& atlases, Layer& layer)
        : project_(project), map_(map), atlases_(atlases), layer_(layer) {}

    void read(const Node& source) {
        const Node& definition = project_.definition("entities", source["defUid"]);
        const auto side = [&](const char* key) {
            return source[key].or_else(definition[key]).at_least(0);
        };
        const std::string mode = definition["renderMode"].text("");
        MapObject entity{.id = source["iid"].text(""),
                         .type = source["__identifier"].text(),
                         .shape = mode == "Ellipse" ? Shape::ellipse : Shape::rectangle,
                         .at = source["px"].pair() + layer_.offset,
                         .size = to_vec(Size{side("width"), side("height")}),
                         .pivot = source["__pivot"].pair({}),
                         .opacity = definition["tileOpacity"].number(1),
                         .properties =
                             read_fields(source, {layer_.offset, 1.0 * layer_.layout.tile.width})};
        for (const Property& field : entity.properties.all) {
            if (field.kind == Property::Kind::text && is_same_name(field.name, "name"))
                entity.name = field.text;
        }
        for (const Node tag : source["__tags"]) {
            entity.properties.inherit(
                {{{.name = tag.text(), .kind = Property::Kind::flag, .number = 1}}});
        }
        if (source["__tile"]) entity.tile = atlases_.tile_of(source["__tile"]);
        if (entity.tile) add_decal(source, entity, definition);
        layer_.objects.push_back(std::move(entity));
    }

    std::vector<Decal> take_decals() { return std::move(decals_); }

private:
    void add_decal(const Node& source, const MapObject& entity, const Node& definition) {
        const std::string mode = definition["tileRenderMode"].text("Stretch");
        const Vec2 own = to_vec(map_.tile(entity.tile).picture.size());
        MapObject shown{.at = entity.at, .size = entity.size, .pivot = entity.pivot};
        TileRef tile = entity.tile;
        if (mode == "FitInside") {
            shown.size = own * std::min(entity.size.x / own.x, entity.size.y / own.y);
        } else if (mode == "FullSizeUncropped") {
            shown.size = own;
        } else if (mode != "Stretch" && own != entity.size) {
            TileRef& made = composed_[{source["defUid"].whole(), static_cast<int>(tile.index()),
                                       rounded(entity.size.x), rounded(entity.size.y)}];
            composed_pixels_ += made ? 0 : entity.size.x * entity.size.y;
            if (composed_pixels_ > 1 << 26) {
                source.fail("the layer's resized entities pass the limit of 67,108,864 pixels");
            }
            if (!made) {
                const Picture picture = map_.tile(tile).picture;
                made = atlases_.add(source, {.picture = at_place(source.place(), [&] {
                                                 return composed(picture, entity, definition);
                                             })});
            }
            tile = made;
        }
        decals_.push_back({.tile = tile,
                           .box = shown.box(),
                           .alpha = entity.opacity,
                           .object = static_cast<int>(layer_.objects.size())});
    }

    const Project& project_;
    const Map& map_;
    Atlases& atlases_;
    Layer& layer_;
    std::vector<Decal> decals_;
    std::map<std::array<int, 4>, TileRef> composed_;
    double composed_pixels_ = 0;
};

} // namespace

void read_entities(const Project& project, const Node& source, const Map& map, Atlases& atlases,
                   Reading& reading, Layer& layer) {
    EntityReader reader(project, map, atlases, layer);
    for (const Node entity : source["entityInstances"]) {
        reading.findings.attempt([&] { reader.read(entity); });
    }
    layer.decals = Decals(reader.take_decals());
}

} // namespace troupe::formats::ldtk
