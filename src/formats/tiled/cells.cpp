#include "formats/tiled/cells.hpp"

#include "formats/compression.hpp"
#include "formats/limits.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <charconv>
#include <unordered_map>

namespace troupe::formats::tiled {
namespace {

using Gids = std::vector<std::uint32_t>;

Gids from_csv(std::string_view text) {
    Gids gids;
    const char* end = text.data() + text.size();
    const auto after_blanks = [&](const char* at) {
        while (at != end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) ++at;
        return at;
    };
    for (const char* at = after_blanks(text.data()); at != end;) {
        const auto [next, error] = std::from_chars(at, end, gids.emplace_back());
        if (error != std::errc()) {
            const std::string_view rest(at, end);
            throw Error(quote(rest.substr(0, rest.find_first_of(",\r\n"))) +
                        " is not a tile number");
        }
        at = after_blanks(next);
        if (at != end && *at == ',') at = after_blanks(at + 1);
    }
    return gids;
}

Gids from_binary(std::string_view text, std::size_t compression, std::size_t count) {
    std::string bytes = from_base64(text);
    if (compression != 0)
        bytes = (compression == 3 ? unzstd_exactly : inflate_exactly)(bytes, 4 * count);
    if (bytes.size() % 4 != 0) throw Error("the data ends in the middle of a tile");
    Gids gids(bytes.size() / 4);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        gids[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << i % 4 * 8;
    }
    return gids;
}

Gids decode(const Node& layer, const Node& data, Size size) {
    const auto count = static_cast<std::size_t>(size.area());
    Gids gids;
    if (data.is_text()) {
        const bool binary = layer["encoding"].choice({"", "csv", "base64"}) == 2;
        const std::size_t compression = layer["compression"].choice({"", "zlib", "gzip", "zstd"});
        gids = at_place(data.place(), [&] {
            return binary ? from_binary(data.text(), compression, count) : from_csv(data.text());
        });
    } else {
        gids = data.words();
    }
    if (gids.size() != count) {
        data.fail(fmt::format("the layer {} has {} tiles of data for {}x{} cells",
                              quote(layer["name"].label()), gids.size(), size.width, size.height));
    }
    return gids;
}

Area area_of(const Node& chunk) {
    return {chunk["x"].whole(), chunk["y"].whole(), chunk["width"].at_least(0),
            chunk["height"].at_least(0)};
}

class Filler {
public:
    Filler(const Map& map, const Tilesets& tilesets, const Tilesets::Numbering& numbering,
           Reading& reading, Layer& layer)
        : map_(map), tilesets_(tilesets), numbering_(numbering), reading_(reading), layer_(layer) {}

    void fill(const Node& source, const Node& data, Area area) {
        const Gids gids = decode(source, data, area.size());
        auto gid = gids.begin();
        for (int y = area.y; y < area.bottom() && !area.empty(); ++y) {
            for (int x = area.x; x < area.right(); ++x, ++gid) {
                if (*gid != 0) put({x, y}, tile_of(*gid, data, {x, y}));
            }
        }
    }

    Area used() const { return {low_.x, low_.y, high_.x - low_.x, high_.y - low_.y}; }

private:
    void put(Point cell, TileRef tile) {
        layer_.cells.set(cell, tile);
        ++reading_.tiles_placed;
        low_ = {std::min(low_.x, cell.x), std::min(low_.y, cell.y)};
        high_ = {std::max(high_.x, cell.x + 1), std::max(high_.y, cell.y + 1)};
    }

    TileRef tile_of(std::uint32_t gid, const Node& data, Point cell) {
        if (const auto known = tiles_.find(gid); known != tiles_.end()) return known->second;
        TileRef tile;
        try {
            tile = tilesets_.tile_of(gid, numbering_);
        } catch (const Error& error) {
            const std::string fault = fmt::format("{}: layer {}, cell {},{}: {}", data.place(),
                                                  quote(layer_.name), cell.x, cell.y, error.what());
            // A layer of noise has a fault in every cell.
            if (++faults_ == 20) throw Error(fault + "; the rest of the layer is not checked");
            reading_.findings.fault(fault);
        }
        if (tile) layer_.ink = unite(layer_.ink, map_.ink_of(tile, layer_.layout));
        return tiles_[gid] = tile;
    }

    const Map& map_;
    const Tilesets& tilesets_;
    const Tilesets::Numbering& numbering_;
    Reading& reading_;
    Layer& layer_;
    std::unordered_map<std::uint32_t, TileRef> tiles_;
    int faults_ = 0;
    Point low_{2 * max_coordinate, 2 * max_coordinate};
    Point high_ = -low_;
};

} // namespace

Area span_of(const Node& source, const Map& map, bool infinite) {
    Area span;
    std::int64_t cells = 0;
    for (const Node chunk : source["chunks"]) {
        span = unite(span, area_of(chunk));
        cells = std::min(cells + area_of(chunk).size().area(), max_map_cells);
    }
    // An infinite map's empty layer has a size but no data.
    const Node data = source["data"];
    const bool blank =
        !data || (data.is_text() ? data.text().find_first_not_of(" \t\r\n") == std::string::npos
                                 : data.size() == 0);
    if (!source["chunks"] && !(infinite && blank)) {
        span = {0, 0, source["width"] ? source["width"].at_least(0) : map.cells.width,
                source["height"] ? source["height"].at_least(0) : map.cells.height};
        cells = span.size().area();
    }
    if (cells > max_layer_cells) {
        source.fail(fmt::format("the layer {} has {} cells, past the limit of {}",
                                quote(source["name"].label()), cells, max_layer_cells));
    }
    return span;
}

Area read_cells(const Node& source, const Map& map, const Tilesets& tilesets,
                const Tilesets::Numbering& numbering, Reading& reading, Layer& layer) {
    Filler filler(map, tilesets, numbering, reading, layer);
    for (const Node chunk : source["chunks"]) filler.fill(source, chunk["data"], area_of(chunk));
    if (!source["chunks"] && !layer.cells.area().empty()) {
        filler.fill(source, source["data"], layer.cells.area());
    }
    return filler.used();
}

} // namespace troupe::formats::tiled
