#include "formats/tiled/tilesets.hpp"

#include "formats/compression.hpp"
#include "formats/limits.hpp"
#include "formats/tiled/objects.hpp"
#include "formats/tiled/terrains.hpp"
#include "formats/tiled/xml.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace troupe::formats::tiled {
namespace {

constexpr std::uint32_t id_bits = 0x0fffffff;

// Before Tiled 1.2, JSON had an object with the ids as its keys.
std::map<int, Node> tile_entries(const Node& tiles) {
    std::map<int, Node> entries;
    if (!tiles.is_object()) {
        for (const Node entry : tiles) entries.emplace(entry["id"].at_least(0), entry);
        return entries;
    }
    for (const std::string& key : tiles.keys()) {
        int id = -1;
        std::from_chars(key.data(), key.data() + key.size(), id);
        if (id < 0) tiles.fail(quote(key) + " is not a tile id");
        entries.emplace(id, tiles[key]);
    }
    return entries;
}

std::optional<Vec2> read_alignment(const Node& alignment) {
    const auto index = static_cast<int>(
        alignment.choice({"unspecified", "topleft", "top", "topright", "left", "center", "right",
                          "bottomleft", "bottom", "bottomright"}));
    if (index == 0) return {};
    return to_vec(Point{(index - 1) % 3, (index - 1) / 3}) / 2;
}

// Tiled has the shapes of an isometric tileset drawn on one cell, at the picture's bottom left.
void project_shapes(Tile& tile, const Node& grid) {
    const Layout cell{
        .orientation = Orientation::isometric,
        .tile = {std::max(grid["width"].whole(1), 1), std::max(grid["height"].whole(1), 1)},
        .rows = 1};
    for (MapObject& shape : tile.collision) {
        project(shape, cell);
        shape.at.y += tile.picture.size().height - cell.tile.height;
    }
}

} // namespace

Picture read_picture(const Node& holder, Reading& reading) {
    const Node embedded = holder["imagedata"];
    if (!embedded && holder["image"].text("").empty()) return {};
    const Color key = holder["transparentcolor"].color(transparent);
    const Node source = embedded.or_else(holder["image"]);
    const std::string& text = source.text();
    auto image = at_place(source.place(), [&] {
        return embedded ? std::make_shared<const Image>(read_image(from_base64(text)))
                        : reading.image(source.file_named());
    });
    if (key == transparent) return {image, image->area()};
    Image keyed = *image;
    keyed.make_transparent(key);
    return Picture(std::move(keyed));
}

void Tilesets::add(const Node& entry, Numbering& numbering) {
    const auto first =
        static_cast<std::uint32_t>(entry["firstgid"] ? entry["firstgid"].whole_in(1, id_bits) : 1);
    const std::size_t index = load(entry);
    numbering[first] = index;
    if (!extras_[index].fault.empty() && !reading_.only_layer)
        reading_.findings.fault(extras_[index].fault);
}

std::size_t Tilesets::load(const Node& entry) {
    const std::size_t index = map_.tilesets.size();
    const Node source = entry["source"];
    if (source) {
        const auto [known, added] = by_file_.emplace(source.file_named(), index);
        if (!added) return known->second;
    }
    const auto first = static_cast<std::uint32_t>(map_.tiles.size());
    map_.tilesets.push_back({.first = first});
    extras_.emplace_back();
    if (source.text("").starts_with(":/")) {
        extras_[index].built_in = true;
        reading_.findings.note(source.place() +
                               ": the tileset is inside Tiled itself, so its tiles are not drawn");
        return index;
    }
    try {
        const Node tileset =
            source ? at_place(source.place(),
                              [&] { return read_document(source.file_named(), reading_.files); })
                   : entry;
        if (tileset["type"].text("tileset") != "tileset") tileset.fail("is not a tileset");
        if (tileset["source"]) tileset.fail("a tileset file cannot itself refer to a tileset file");
        read(tileset, index);
    } catch (const Error& error) {
        extras_[index].fault = error.what();
        map_.tiles.resize(first);
        map_.tilesets[index].count = 0;
    }
    return index;
}

void Tilesets::read(const Node& tileset, std::size_t index) {
    Tileset& set = map_.tilesets[index];
    set.name = tileset["name"].text("");
    set.properties = properties_.read(tileset);
    properties_.add_defaults(set.properties, tileset["class"].text(""), for_tileset);
    extras_[index].pivot = read_alignment(tileset["objectalignment"]);
    const Tile model{
        .offset = {tileset["tileoffset"]["x"].whole(0), tileset["tileoffset"]["y"].whole(0)},
        .fills_cell = tileset["tilerendersize"].choice({"tile", "grid"}) == 1,
        .keeps_shape = tileset["fillmode"].choice({"stretch", "preserve-aspect-fit"}) == 1,
        .tileset = static_cast<int>(index)};

    const std::map<int, Node> entries = tile_entries(tileset["tiles"]);
    if (tileset["imagedata"] || !tileset["image"].text("").empty()) {
        cut_sheet(tileset, model);
    } else {
        make_room(tileset, std::ssize(entries));
        collect_pictures(entries, model);
    }
    set.count = static_cast<std::uint32_t>(map_.tiles.size()) - set.first;

    for (const auto& [id, entry] : entries) {
        // A sheet that has shrunk leaves entries behind, which harm nothing.
        const auto at = index_of(set, id);
        if (!at) continue;
        describe(map_.tiles[*at], entry, set);
        if (tileset["grid"]["orientation"].text("") == "isometric")
            project_shapes(map_.tiles[*at], tileset["grid"]);
    }
    set.terrain_sets =
        read_terrain_sets(tileset, entries, [&](std::int64_t id) { return index_of(set, id); });
    for (const auto& [id, old_style] : tile_entries(tileset["tileproperties"])) {
        const auto at = index_of(set, id);
        if (!at) continue;
        map_.tiles[*at].properties =
            properties_.read_named(old_style, tileset["tilepropertytypes"][std::to_string(id)]);
    }
}

void Tilesets::make_room(const Node& tileset, std::int64_t count) const {
    if (std::ssize(map_.tiles) + count > max_tiles) {
        tileset.fail(fmt::format("its {} tiles pass the limit of {} for a map", count, max_tiles));
    }
}

// By the picture's real size, since the declared one can be stale.
void Tilesets::cut_sheet(const Node& tileset, const Tile& model) {
    const Size cell{tileset["tilewidth"].at_least(1), tileset["tileheight"].at_least(1)};
    const int margin = tileset["margin"] ? tileset["margin"].at_least(0) : 0;
    const int spacing = tileset["spacing"] ? tileset["spacing"].at_least(0) : 0;
    const Picture sheet = read_picture(tileset, reading_);
    const auto fitting = [&](int whole, int part) {
        return std::max(whole - margin + spacing, 0) / (part + spacing);
    };
    const Size cells{fitting(sheet.size().width, cell.width),
                     fitting(sheet.size().height, cell.height)};
    make_room(tileset, cells.area());
    if (const int saved = tileset["columns"].whole(0); saved > 0 && saved != cells.width) {
        reading_.findings.note(
            fmt::format("{}: the picture now has {} columns and not {}, which renumbers its tiles; "
                        "open the map in Tiled to adjust them",
                        tileset.place(), cells.width, saved));
    }
    for (int id = 0; id < cells.area(); ++id) {
        Tile& tile = map_.tiles.emplace_back(model);
        tile.id = id;
        tile.picture = sheet.part(Area::of({margin + id % cells.width * (cell.width + spacing),
                                            margin + id / cells.width * (cell.height + spacing)},
                                           cell));
    }
}

void Tilesets::collect_pictures(const std::map<int, Node>& entries, const Tile& model) {
    for (const auto& pair : entries) {
        Tile& tile = map_.tiles.emplace_back(model);
        tile.id = pair.first;
        const Node& entry = pair.second;
        reading_.findings.attempt([&] {
            const Picture whole = read_picture(entry, reading_);
            const Area part{entry["x"].whole(0), entry["y"].whole(0),
                            entry["width"].whole(whole.size().width),
                            entry["height"].whole(whole.size().height)};
            tile.picture = part == whole.area() ? whole : whole.part(part);
        });
    }
}

void Tilesets::describe(Tile& tile, const Node& entry, const Tileset& set) {
    tile.type = class_of(entry);
    tile.properties = properties_.read(entry);
    for (const Node shape : entry["objectgroup"]["objects"]) {
        // Tiled lets a shape be a template's instance too.
        const Node model =
            shape["template"] ? read_template(shape["template"], reading_.files)["object"] : shape;
        tile.collision.push_back(read_shape(shape, model, properties_));
    }
    std::int64_t time = 0;
    for (const Node frame : entry["animation"]) {
        const auto shown = index_of(set, frame["tileid"].at_least(0));
        if (!shown) {
            reading_.findings.note(
                fmt::format("{}: the tileset has no tile {}, so that frame is left out",
                            frame.place(), frame["tileid"].whole()));
            continue;
        }
        time += frame["duration"].at_least(0);
        tile.animation.push_back({*shown, time});
    }
}

std::optional<std::uint32_t> Tilesets::index_of(const Tileset& set, std::int64_t id) const {
    const auto own = std::span(map_.tiles).subspan(set.first, set.count);
    const bool in_place = id < std::ssize(own) && own[static_cast<std::size_t>(id)].id == id;
    const auto found =
        in_place ? own.begin() + id : std::ranges::lower_bound(own, id, {}, &Tile::id);
    if (found == own.end() || found->id != id) return {};
    return set.first + static_cast<std::uint32_t>(found - own.begin());
}

TileRef Tilesets::tile_of(std::uint32_t gid, const Numbering& numbering) const {
    const std::uint32_t plain = gid & id_bits;
    if (plain == 0) return {};
    const auto after = numbering.upper_bound(plain);
    if (after == numbering.begin()) throw Error(fmt::format("no tileset has the gid {}", plain));
    const auto [first, index] = *std::prev(after);
    if (extras_[index].built_in) return {};
    if (!extras_[index].fault.empty()) {
        if (reading_.only_layer) throw Error(extras_[index].fault);
        return {};
    }
    const Tileset& set = map_.tilesets[index];
    const auto tile = index_of(set, plain - first);
    if (!tile) {
        throw Error(fmt::format("the gid {} is tile {} of the tileset {}, which has no such tile",
                                plain, plain - first, quote(set.name)));
    }
    const auto bit = [&](int place) { return (gid >> place & 1) != 0; };
    return TileRef(*tile, {bit(31), bit(30), bit(29)},
                   bit(28) && map_.layout.orientation == Orientation::hexagonal);
}

void Tilesets::add_class_defaults() {
    for (Tile& tile : map_.tiles) {
        properties_.add_defaults(tile.properties, tile.type, for_tile);
        for (MapObject& shape : tile.collision)
            properties_.add_defaults(shape.properties, shape.type, for_object);
    }
}

Vec2 Tilesets::pivot_of(TileRef tile) const {
    const Vec2 usual{map_.layout.orientation == Orientation::isometric ? 0.5 : 0, 1};
    return extras_[static_cast<std::size_t>(map_.tile(tile).tileset)].pivot.value_or(usual);
}

} // namespace troupe::formats::tiled
