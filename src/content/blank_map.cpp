// The part of Map with which a game makes one.
#include <troupe/content/map.hpp>

#include "content/auto_rules.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

namespace troupe {

Map Map::blank(Size cells, Layout layout) { return Map{.layout = layout}.emptied(cells); }

Map Map::emptied(Size size) const {
    const Vec2 pixels{1.0 * size.width * layout.tile.width, 1.0 * size.height * layout.tile.height};
    if (size.empty() || layout.tile.empty() || size.area() > 1 << 25 ||
        std::max(pixels.x, pixels.y) > 1e8) {
        throw Error(fmt::format("a map of {}x{} cells of {}x{} px: it must have from 1 to "
                                "33,554,432 cells, and at most 100,000,000 px a side",
                                size.width, size.height, layout.tile.width, layout.tile.height));
    }
    Map map = *this;
    if (layout.orientation == Orientation::isometric) map.layout.rows = size.height;
    map.cells = Area::of({}, size);
    map.bounds = map.layout.pixels_of(map.cells);
    map.level.area = Area::of(level.area.corner(), map.bounds.size());
    for (Layer& layer : map.layers) {
        layer.layout.rows = map.layout.rows;
        layer.objects.clear();
        if (layer.clip) layer.clip = map.bounds;
        if (layer.kind == Layer::Kind::image) continue;
        layer.decals = {};
        if (layer.kind != Layer::Kind::tiles) continue;
        // In LDtk, each layer has a grid of its own.
        const Size tile = layer.layout.tile;
        layer.cells = Grid<TileRef>({0, 0, (rounded(pixels.x) + tile.width - 1) / tile.width,
                                     (rounded(pixels.y) + tile.height - 1) / tile.height});
    }
    detail::paint_by_rules(map); // some rules paint empty cells
    return map;
}

int Map::add_layer(const std::string& name, std::optional<int> below) {
    const int index = below.value_or(static_cast<int>(layers.size()));
    if (index < 0 || index > std::ssize(layers))
        throw Error(fmt::format("add_layer: the map has no layer {} to put it below", index));
    for (Layer& layer : layers) {
        if (layer.rules.source >= index) ++layer.rules.source;
        if (layer.rules.mask >= index) ++layer.rules.mask;
    }
    layers.insert(layers.begin() + index,
                  Layer{.name = name, .layout = layout, .cells = Grid<TileRef>(cells)});
    return index;
}

void Map::add_tileset(const std::string& name, const Picture& sheet) {
    const Size tile = layout.tile;
    const Size count{sheet.size().width / tile.width, sheet.size().height / tile.height};
    if (count.empty()) {
        throw Error(fmt::format("add_tileset: the picture of {} is smaller than a tile of {}x{} px",
                                quote(name), tile.width, tile.height));
    }
    tilesets.push_back({.name = name,
                        .first = static_cast<std::uint32_t>(tiles.size()),
                        .count = static_cast<std::uint32_t>(count.area())});
    for (int i = 0; i < count.area(); ++i) {
        const Point corner{i % count.width * tile.width, i / count.width * tile.height};
        tiles.push_back({.picture = sheet.part(Area::of(corner, tile)),
                         .tileset = static_cast<int>(tilesets.size()) - 1,
                         .id = i});
    }
}

} // namespace troupe
