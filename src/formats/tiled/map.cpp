#include "formats/tiled/tiled.hpp"

#include "formats/limits.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/objects.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats::tiled {
namespace {

// Tiled keeps an infinite map in blocks of this many cells a side, and sizes it by them.
constexpr int block = 16;

Area in_whole_blocks(Area cells) {
    if (cells.empty()) return {};
    const auto down = [](int at) { return floor_div(at, block) * block; };
    const Point first{down(cells.x), down(cells.y)};
    return {first.x, first.y, down(cells.right() + block - 1) - first.x,
            down(cells.bottom() + block - 1) - first.y};
}

// A check goes on to the map's own faults.
std::shared_ptr<const Project> project_or_none(const Node& root, Reading& reading) {
    auto project = std::make_shared<const Project>();
    reading.findings.attempt([&] { project = project_of(root.file(), reading); });
    return project;
}

void check_project(const Node& root, Reading& reading) {
    PropertyReader properties(root.file(), std::make_shared<const Project>(root));
    for (const Node type : root["propertyTypes"]) {
        Properties members;
        reading.findings.attempt(
            [&] { properties.add_defaults(members, type["name"].text(""), ~0U); });
    }
}

class MapReader {
public:
    MapReader(const Node& root, Reading& reading)
        : root_(root), reading_(reading), properties_(root.file(), project_or_none(root, reading)),
          tilesets_(map_, properties_, reading), objects_(map_, tilesets_, properties_, reading) {}

    Map read() {
        if (!root_.is_object() || root_["type"].text("map") != "map" || !root_["tilewidth"]) {
            root_.fail("is not a Tiled map");
        }
        read_layout();
        reading_.findings.attempt([&] {
            map_.type = root_["class"].text("");
            map_.background = root_["backgroundcolor"].color(transparent);
            map_.parallax_origin = {root_["parallaxoriginx"].number(0),
                                    root_["parallaxoriginy"].number(0)};
            map_.properties = properties_.read(root_);
            properties_.add_defaults(map_.properties, map_.type, for_map);
        });
        for (const Node entry : root_["tilesets"]) {
            reading_.findings.attempt([&] { tilesets_.add(entry, numbering_); });
        }
        read_layers(root_, {.layout = map_.layout});
        reading_.findings.attempt([&] { tilesets_.add_class_defaults(); });
        if (infinite_ && !used_.empty()) map_.cells = in_whole_blocks(used_);
        map_.bounds = map_.layout.pixels_of(map_.cells);
        map_.level = {.name = root_.file().stem().string(), .area = map_.bounds};
        return std::move(map_);
    }

    void check_part() {
        if (!root_["object"]) return tilesets_.add(root_, numbering_);
        const Node object = root_["object"];
        refuse_nested_template(root_);
        if (root_["tileset"]) tilesets_.add(root_["tileset"], numbering_);
        read_shape(object, object, properties_);
        if (!object["gid"]) return;
        const auto gid = static_cast<std::uint32_t>(object["gid"].whole_in(0, 0xffffffff));
        at_place(object.place(), [&] { return tilesets_.tile_of(gid, numbering_); });
    }

private:
    void read_layout() {
        Layout& layout = map_.layout;
        const std::size_t orientation = root_["orientation"].choice(
            {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
        layout.orientation = static_cast<Orientation>(orientation % 4);
        if (orientation == 4) {
            reading_.findings.note(root_.place() + ": an oblique map is drawn without its skew");
        }
        const auto side = [&](const char* key) {
            return static_cast<int>(root_[key].whole_in(1, max_image_side));
        };
        layout.tile = {side("tilewidth"), side("tileheight")};
        const std::size_t order =
            root_["renderorder"].choice({"right-down", "right-up", "left-down", "left-up"});
        layout.bottom_to_top = order % 2 == 1;
        layout.right_to_left = order >= 2;
        layout.stagger_x = root_["staggeraxis"].choice({"y", "x"}) == 1;
        layout.stagger_even = root_["staggerindex"].choice({"odd", "even"}) == 1;
        layout.hex_side = std::clamp(root_["hexsidelength"].whole(0), 0, max_image_side);
        infinite_ = root_["infinite"].flag(false);
        map_.cells = {0, 0, root_["width"].at_least(0), root_["height"].at_least(0)};
        layout.rows = map_.cells.height;
        if (!infinite_ && map_.cells.size().area() > max_layer_cells) {
            root_.fail(fmt::format("{}x{} cells is past the limit of {} for a layer",
                                   map_.cells.width, map_.cells.height, max_layer_cells));
        }
        check_extent(root_, map_.cells);
    }

    void check_extent(const Node& source, Area cells) const {
        const std::int64_t farthest = std::max({-cells.x, -cells.y, cells.right(), cells.bottom()});
        if (farthest * std::max(map_.layout.tile.width, map_.layout.tile.height) > max_coordinate) {
            source.fail("reaches past the limit of 100,000,000 px");
        }
    }

    // `around` holds what the enclosing groups hand down.
    // Recursion is safe: a Node bounds the depth.
    void read_layers(const Node& holder, const Layer& around) {
        for (const Node source : holder["layers"]) {
            reading_.findings.attempt([&] { read_layer(source, around); });
        }
    }

    void read_layer(const Node& source, const Layer& around) {
        Layer layer = appearance(source, around);
        const std::size_t kind =
            source["type"].choice({"tilelayer", "objectgroup", "imagelayer", "group"});
        if (kind == 3) {
            layer.groups.push_back(layer.name);
            return read_layers(source, layer);
        }
        layer.kind = static_cast<Layer::Kind>(kind);
        const bool wanted = !reading_.only_layer || layer.is_called(*reading_.only_layer);
        if (layer.kind == Layer::Kind::tiles) {
            read_tile_layer(source, layer, wanted);
        } else if (wanted && layer.kind == Layer::Kind::objects) {
            objects_.read(source, numbering_, layer);
        } else if (wanted) {
            layer.image = read_picture(source, reading_);
            layer.repeat_x = source["repeatx"].flag(false);
            layer.repeat_y = source["repeaty"].flag(false);
            // Before Tiled 0.15 an image layer had a place and no offset.
            if (!source["offsetx"]) layer.offset += {source["x"].number(0), source["y"].number(0)};
        }
        map_.layers.push_back(std::move(layer));
    }

    Layer appearance(const Node& source, const Layer& around) {
        Layer layer{.name = source["name"].label(),
                    .type = source["class"].text(""),
                    .groups = around.groups,
                    .visible = around.visible && source["visible"].flag(true),
                    .opacity = around.opacity * std::clamp(source["opacity"].number(1), 0.0, 1.0),
                    .tint = multiply(around.tint, source["tintcolor"].color(white)),
                    .offset = around.offset +
                              Vec2{source["offsetx"].number(0), source["offsety"].number(0)},
                    .parallax = {around.parallax.x * source["parallaxx"].number(1),
                                 around.parallax.y * source["parallaxy"].number(1)},
                    .properties = properties_.read(source),
                    .layout = around.layout};
        properties_.add_defaults(layer.properties, layer.type, for_layer);
        layer.properties.inherit(around.properties);
        if (length(layer.offset) > max_coordinate)
            source.fail("is offset past the limit of 100,000,000 px");
        // Tiled does not hand a group's blend mode down.
        const std::string mode =
            source["type"].text("") == "group" ? "normal" : source["mode"].text("normal");
        if (mode == "add" || mode == "multiply") {
            layer.blend = mode == "add" ? Blend::add : Blend::multiply;
        } else if (mode != "normal") {
            reading_.findings.note(
                fmt::format("{}: the layer {} is drawn as normal, not in the blend mode {}",
                            source.place(), quote(layer.name), quote(mode)));
        }
        return layer;
    }

    void read_tile_layer(const Node& source, Layer& layer, bool wanted) {
        const Area span = span_of(source, map_, infinite_);
        check_extent(source, span);
        if (!wanted) {
            used_ = unite(used_, span);
            return;
        }
        spanned_ += std::int64_t{span.width + 31} * (span.height + 31);
        if (spanned_ > max_map_cells) {
            source.fail(fmt::format("the map's layers span more than the limit of {} cells in all",
                                    max_map_cells));
        }
        layer.cells = Grid<TileRef>(span);
        used_ = unite(used_, read_cells(source, map_, tilesets_, numbering_, reading_, layer));
    }

    const Node& root_;
    Reading& reading_;
    Map map_;
    PropertyReader properties_;
    Tilesets tilesets_;
    Tilesets::Numbering numbering_;
    Objects objects_;
    bool infinite_ = false;
    Area used_;
    std::int64_t spanned_ = 0;
};

} // namespace

Map read_map(const Node& root, Reading& reading) { return MapReader(root, reading).read(); }

void check_part(const Node& root, Reading& reading) {
    if (has_ending(root.file(), ".tiled-project")) return check_project(root, reading);
    MapReader(root, reading).check_part();
}

} // namespace troupe::formats::tiled
