#include "formats/ldtk/atlases.hpp"

#include "formats/limits.hpp"

#include <fmt/core.h>

namespace troupe::formats::ldtk {

TileRef Atlases::Atlas::tile_at(Point corner) const {
    const Point at{floor_div(corner.x - padding, cell + spacing),
                   floor_div(corner.y - padding, cell + spacing)};
    if (!Area::of({}, cells).contains(at)) return {};
    return TileRef(first + static_cast<std::uint32_t>(at.y * cells.width + at.x));
}

TileRef Atlases::add(const Node& source, Tile tile) {
    if (std::ssize(map_.tiles) >= max_tiles) {
        source.fail(fmt::format("the level passes the limit of {} different tiles", max_tiles));
    }
    map_.tiles.push_back(std::move(tile));
    return TileRef(static_cast<std::uint32_t>(map_.tiles.size() - 1));
}

const Atlases::Atlas& Atlases::atlas(const Node& uid) {
    if (const auto known = atlases_.find(uid.whole()); known != atlases_.end())
        return known->second;
    const Node& source = project_.definition("tilesets", uid);
    Atlas made{.sheet = {},
               .cell = source["tileGridSize"].at_least(1),
               .spacing = source["spacing"] ? source["spacing"].at_least(0) : 0,
               .padding = source["padding"] ? source["padding"].at_least(0) : 0,
               .cells = {},
               .first = static_cast<std::uint32_t>(map_.tiles.size())};
    if (const Node path = source["relPath"]) {
        const Path file = path.file_named();
        const auto image = at_place(path.place(), [&] { return reading_.image(file); });
        made.sheet = {image, image->area()};
    } else {
        reading_.findings.note(source.place() + ": the tileset has no picture file, as with LDtk's "
                                                "own icons, so its tiles are not drawn");
    }
    // LDtk counts a cell that the sheet only begins.
    const int pitch = made.cell + made.spacing;
    const auto begun = [&](int side) {
        return std::max(side - 2 * made.padding + pitch - 1, 0) / pitch;
    };
    made.cells = {begun(made.sheet.size().width), begun(made.sheet.size().height)};
    for (int id = 0; id < made.cells.area(); ++id) {
        const Point corner{made.padding + id % made.cells.width * pitch,
                           made.padding + id / made.cells.width * pitch};
        const Picture picture = made.sheet.part(Area::of(corner, {made.cell, made.cell}));
        add(source,
            {.picture = picture, .tileset = static_cast<int>(map_.tilesets.size()), .id = id});
    }
    map_.tilesets.push_back({.name = source["identifier"].text(""),
                             .first = made.first,
                             .count = static_cast<std::uint32_t>(made.cells.area())});

    const auto describe = [&](const Node& id, Property property) {
        if (id.at_least(0) >= made.cells.area()) return;
        map_.tiles[made.first + static_cast<std::uint32_t>(id.whole())].properties.all.push_back(
            std::move(property));
    };
    for (const Node tag : source["enumTags"]) {
        for (const Node id : tag["tileIds"]) {
            describe(
                id, {.name = tag["enumValueId"].text(), .kind = Property::Kind::flag, .number = 1});
        }
    }
    for (const Node entry : source["customData"]) {
        describe(entry["tileId"],
                 {.name = "data", .kind = Property::Kind::text, .text = entry["data"].text()});
    }
    return atlases_.emplace(uid.whole(), std::move(made)).first->second;
}

TileRef Atlases::tile_of(const Node& rectangle) {
    const Node old_style = rectangle["srcRect"];
    const auto part = [&](const char* key, std::size_t index) {
        return rectangle[key].or_else(old_style[index]).whole();
    };
    const Area area{part("x", 0), part("y", 1), part("w", 2), part("h", 3)};
    const Picture& sheet = atlas(rectangle["tilesetUid"]).sheet;
    const std::array key{rectangle["tilesetUid"].whole(), area.x, area.y, area.width, area.height};
    if (const auto known = rectangles_.find(key); known != rectangles_.end()) return known->second;
    const Picture picture = sheet.part(area);
    return rectangles_[key] =
               picture.size().empty() ? TileRef() : add(rectangle, {.picture = picture});
}

} // namespace troupe::formats::ldtk
