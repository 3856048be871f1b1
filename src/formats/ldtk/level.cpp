#include "formats/ldtk/level.hpp"

#include "content/auto_rules.hpp"
#include "content/tag_rules.hpp"
#include "formats/ldtk/atlases.hpp"
#include "formats/ldtk/entities.hpp"
#include "formats/ldtk/fields.hpp"
#include "formats/ldtk/rules.hpp"
#include "formats/limits.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats::ldtk {
namespace {

// A value of an IntGrid has the name of its group as a flag.
Properties flags_of_value(const Node& value, const Node& definition) {
    Properties flags;
    bool passable = detail::names_ladder_or_water(value["identifier"].text(""));
    for (const Node group : definition["intGridValuesGroups"]) {
        const std::string name = group["identifier"].text("");
        if (name.empty() || group["uid"].whole(-1) != value["groupUid"].whole(0)) continue;
        flags.all.push_back({.name = name, .kind = Property::Kind::flag, .number = 1});
        passable = passable || detail::names_ladder_or_water(name);
    }
    if (passable) flags.all.push_back({.name = "wall", .kind = Property::Kind::flag, .number = 0});
    return flags;
}

class LevelReader {
public:
    LevelReader(const Project& project, const Node& source, Reading& reading)
        : project_(project), source_(source), reading_(reading), atlases_(project, map_, reading) {}

    Map read(const LevelInfo& info) {
        map_.level = info;
        map_.bounds = Area::of({}, info.area.size());
        map_.parallax_origin = to_rect(map_.bounds).center();
        const Node layers = source_["layerInstances"];
        survey(layers);
        reading_.findings.attempt([&] {
            map_.background = source_["__bgColor"].color(transparent);
            map_.properties = read_fields(source_, {{}, 1.0 * map_.layout.tile.width});
        });
        if (source_["bgRelPath"] && source_["__bgPos"]) {
            reading_.findings.attempt([&] { read_background(); });
        }
        for (std::size_t i = layers.size(); i-- > 0;) { // they are listed top first
            reading_.findings.attempt([&] { read_layer(layers[i]); });
        }
        link_rules();
        return std::move(map_);
    }

private:
    bool is_wanted(const Layer& layer) const {
        return !reading_.only_layer || layer.name == *reading_.only_layer;
    }

    // Each layer has a grid of its own. The map's is that of its finest IntGrid.
    void survey(const Node& layers) {
        std::pair finest{2, 16};
        for (const Node layer : layers) {
            const int size = static_cast<int>(layer["__gridSize"].whole_in(1, max_image_side));
            finest = std::min(finest, {layer["__type"].text() == "IntGrid" ? 0 : 1, size});
            has_art_ = has_art_ || layer["gridTiles"].size() + layer["autoLayerTiles"].size() > 0;
        }
        const int size = finest.second;
        map_.layout.tile = {size, size};
        map_.cells = {0, 0, (map_.bounds.width + size - 1) / size,
                      (map_.bounds.height + size - 1) / size};
    }

    void read_background() {
        Layer layer{.kind = Layer::Kind::image, .name = "(background)", .layout = map_.layout};
        layer.clip = map_.bounds;
        if (is_wanted(layer)) {
            const Path file = resolve(project_.file(), source_["bgRelPath"].text());
            const auto image =
                at_place(source_["bgRelPath"].place(), [&] { return reading_.image(file); });
            const Node place = source_["__bgPos"];
            const std::vector<double> crop = place["cropRect"].numbers(4, 4);
            const Vec2 scale = place["scale"].pair();
            const Vec2 corner = place["topLeftPx"].pair();
            const Picture shown(
                image, {rounded(crop[0]), rounded(crop[1]), rounded(crop[2]), rounded(crop[3])});
            if (source_["bgPos"].text("") == "Repeat") {
                const Vec2 spare = to_vec(map_.bounds.size()) - to_vec(image->size());
                layer.image = {image, image->area()};
                layer.offset = {spare.x * source_["bgPivotX"].number(0),
                                spare.y * source_["bgPivotY"].number(0)};
                layer.repeat_x = layer.repeat_y = true;
            } else {
                layer.decals =
                    Decals({{.tile = atlases_.add(place, {.picture = shown}),
                             .box = {corner.x, corner.y, crop[2] * scale.x, crop[3] * scale.y}}});
            }
        }
        map_.layers.push_back(std::move(layer));
    }

    void read_layer(const Node& source) {
        const Node& definition = project_.definition("layers", source["layerDefUid"]);
        const std::size_t type =
            source["__type"].choice({"Tiles", "AutoLayer", "IntGrid", "Entities"});
        const int size = source["__gridSize"].whole();
        const Vec2 lag{definition["parallaxFactorX"].number(0),
                       definition["parallaxFactorY"].number(0)};
        Layer layer{
            .kind = type == 3 ? Layer::Kind::objects : Layer::Kind::tiles,
            .name = source["__identifier"].text(),
            .visible = source["visible"].flag(true),
            .opacity = std::clamp(source["__opacity"].number(1), 0.0, 1.0),
            .offset = {source["__pxTotalOffsetX"].number(0), source["__pxTotalOffsetY"].number(0)},
            .parallax = Vec2{1, 1} - lag,
            .layout = {.tile = {size, size}}};
        if (layer.kind == Layer::Kind::tiles) layer.clip = map_.bounds;
        if (lag.x != 0 && definition["parallaxScaling"].flag(false)) {
            reading_.findings.note(
                fmt::format("{}: the layer {} has parallax, but is not scaled by it",
                            definition.place(), quote(layer.name)));
        }
        if (is_wanted(layer) && type == 3) {
            read_entities(project_, source, map_, atlases_, reading_, layer);
        } else if (is_wanted(layer)) {
            layer.cells = Grid<TileRef>(cells_of(source));
            if (type == 2) read_values(source, definition, layer);
            LayerRules rules;
            if (type != 0 && !reading_.only_layer)
                rules = read_rules(project_, source_, source, map_, atlases_, reading_.findings);
            read_tiles(source, definition, layer, type != 2, rules);
            if (!rules.rules.all.empty()) rules_.emplace(map_.layers.size(), std::move(rules));
        }
        layer_of_[source["layerDefUid"].whole()] = static_cast<int>(map_.layers.size());
        map_.layers.push_back(std::move(layer));
    }

    // Rules can name a layer that is read after their own.
    void link_rules() {
        std::set<int> painted_values;
        for (auto& [index, read] : rules_) {
            const auto source = layer_of_.find(read.source_uid);
            const auto values = values_of_.find(read.source_uid);
            if (source == layer_of_.end() || values == values_of_.end()) continue;
            detail::AutoRules& rules = map_.layers[index].rules = std::move(read.rules);
            rules.source = source->second;
            rules.values = values->second;
            if (read.mask_uid && layer_of_.contains(*read.mask_uid))
                rules.mask = layer_of_.at(*read.mask_uid);
            painted_values.insert(rules.values);
        }
        // Values that rules paint need no plain colours, even in a level that is still empty.
        for (Tile& tile : map_.tiles) {
            if (painted_values.contains(tile.tileset)) tile.picture = {};
        }
    }

    Area cells_of(const Node& source) {
        const Area cells{0, 0, source["__cWid"].at_least(0), source["__cHei"].at_least(0)};
        spanned_ += std::int64_t{cells.width + 31} * (cells.height + 31);
        const std::int64_t pixels =
            std::int64_t{std::max(cells.width, cells.height)} * source["__gridSize"].whole();
        if (cells.size().area() > max_layer_cells || spanned_ > max_map_cells ||
            pixels > max_coordinate) {
            source.fail(
                fmt::format("{}x{} cells is past the limit of {} for a layer, or {} for a level",
                            cells.width, cells.height, max_layer_cells, max_map_cells));
        }
        return cells;
    }

    static void put(Layer& layer, Point cell, TileRef tile) {
        layer.cells.set(cell, tile);
        layer.ink = Area::of({}, layer.layout.tile);
    }

    // Each value is a tile with the value's name as its class. It has a picture, the editor's plain
    // colour, only while the level has no art at all.
    void read_values(const Node& source, const Node& definition, Layer& layer) {
        std::map<std::uint32_t, TileRef> tiles;
        Tileset set{.name = layer.name, .first = static_cast<std::uint32_t>(map_.tiles.size())};
        std::map<int, Node> entries;
        for (const Node entry : definition["intGridValues"]) {
            entries.emplace(entry["value"].whole(static_cast<int>(entries.size()) + 1), entry);
        }
        for (const auto& [value, entry] : entries) {
            const Color color = entry["color"].color(white);
            tiles[static_cast<std::uint32_t>(value)] = atlases_.add(
                entry, {.picture = has_art_ ? Picture() : Picture(Image({1, 1}, color)),
                        .fills_cell = true,
                        .type = entry["identifier"].text(""),
                        .properties = flags_of_value(entry, definition),
                        .tileset = static_cast<int>(map_.tilesets.size()),
                        .id = value});
            ++set.count;
        }
        values_of_[source["layerDefUid"].whole()] = static_cast<int>(map_.tilesets.size());
        map_.tilesets.push_back(std::move(set));

        const Area area = layer.cells.area();
        const auto place = [&](std::int64_t index, std::uint32_t value) {
            const auto tile = tiles.find(value); // the editor too shows nothing for a deleted value
            if (value == 0 || tile == tiles.end()) return;
            put(layer, {static_cast<int>(index % area.width), static_cast<int>(index / area.width)},
                tile->second);
        };
        const Node list = source["intGridCsv"];
        if (!list) { // before LDtk 0.8, only filled cells were listed, with values from 0
            for (const Node entry : source["intGrid"]) {
                place(entry["coordId"].whole_in(0, area.size().area() - 1),
                      static_cast<std::uint32_t>(entry["v"].whole() + 1));
            }
            return;
        }
        const std::vector<std::uint32_t> values = list.words();
        if (std::ssize(values) != area.size().area()) {
            list.fail(fmt::format("has {} values for {}x{} cells", values.size(), area.width,
                                  area.height));
        }
        for (std::size_t i = 0; i < values.size(); ++i)
            place(static_cast<std::int64_t>(i), values[i]);
    }

    void read_tiles(const Node& source, const Node& definition, Layer& layer, bool cells_are_free,
                    LayerRules& rules) {
        const int size = layer.layout.tile.width;
        const Vec2 pivot{definition["tilePivotX"].number(0), definition["tilePivotY"].number(0)};
        std::vector<Decal> decals;
        bool on_grid = rules.on_grid;
        for (const char* list : {"gridTiles", "autoLayerTiles"}) {
            if (source[list].size() == 0) continue;
            if (!source["__tilesetDefUid"]) {
                reading_.findings.note(
                    source.place() +
                    ": the layer's tileset has been removed, so its tiles are not drawn");
                continue;
            }
            const Atlases::Atlas& atlas = atlases_.atlas(source["__tilesetDefUid"]);
            for (const Node entry : source[list]) {
                ++reading_.tiles_placed;
                const int bits = entry["f"].whole(0);
                const Flip flip{(bits & 1) != 0, (bits & 2) != 0};
                const TileRef tile = atlas.tile_at(rounded(entry["src"].pair())).flipped(flip);
                if (!tile) continue;
                const Vec2 at = entry["px"].pair();
                const Rect box = detail::box_of_ldtk_tile(map_, layer, tile, at, atlas.cell, pivot);
                const Point cell = layer.layout.cell_at(at + Vec2{0.5, 0.5} * size);
                on_grid = on_grid && box == to_rect(layer.layout.pixels_of(Area::of(cell, {1, 1})));
                decals.push_back({.tile = tile,
                                  .box = box.moved(layer.offset),
                                  .alpha = entry["a"].number(1),
                                  .cell = cell});
                if (!rules.ranks.empty()) trace_to_rule(entry["d"], rules, layer, decals.back());
            }
        }
        rules.rules.fills_cells = cells_are_free && on_grid;
        if (rules.rules.fills_cells) move_into_cells(decals, layer);
        layer.decals = Decals(std::move(decals));
    }

    // A saved tile names the rule that painted it and the cell where that matched. It belongs to
    // that cell, wherever it lies, so that it goes when the rules run there again.
    static void trace_to_rule(const Node& origin, const LayerRules& rules, const Layer& layer,
                              Decal& decal) {
        if (origin.size() < 2) return;
        const auto rank = rules.ranks.find(origin[0].whole());
        if (rank != rules.ranks.end()) decal.rank = rank->second;
        const Size cells = layer.cells.area().size();
        const int index = origin[1].whole();
        if (index >= 0 && index < cells.area())
            decal.cell = {index % cells.width, index / cells.width};
    }

    // The lowest tile of each cell, if plain, needs no decal. With every tile on the grid, that
    // changes no pixel.
    static void move_into_cells(std::vector<Decal>& decals, Layer& layer) {
        Grid<bool> taken(layer.cells.area());
        std::vector<Decal> rest;
        for (const Decal& decal : decals) {
            const bool inside = taken.area().contains(decal.cell);
            if (inside && !taken.at(decal.cell) && decal.alpha == 1) {
                put(layer, decal.cell, decal.tile);
            } else {
                rest.push_back(decal);
            }
            if (inside) taken.set(decal.cell, true);
        }
        decals = std::move(rest);
    }

    const Project& project_;
    const Node& source_;
    Reading& reading_;
    Map map_;
    Atlases atlases_;
    std::map<std::size_t, LayerRules> rules_; // by the index of their layer
    // By the uid of a layer's definition: its index, and that of the tileset of its values.
    std::map<int, int> layer_of_;
    std::map<int, int> values_of_;
    bool has_art_ = false;
    std::int64_t spanned_ = 0;
};

} // namespace

Map read_level(const Project& project, const Node& source, const LevelInfo& info,
               Reading& reading) {
    return LevelReader(project, source, reading).read(info);
}

} // namespace troupe::formats::ldtk
