#include "bench.hpp"

#include "core/files.hpp"

#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/stage.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <array>

namespace troupe::bench {
namespace {

// Each has a wall in every third cell or so, and an object for every hundred cells.
template <class Entry>
std::string listed(int count, Entry entry) {
    std::string all;
    for (int i = 0; i < count; ++i) all += entry(i);
    return all;
}

std::string values(int count) {
    return listed(count, [](int i) {
        return std::string(i == 0 ? "" : ",") +
               (scramble(static_cast<std::uint64_t>(i)) % 3 == 0 ? "1" : "0");
    });
}

std::string tmx(int width, int height) {
    return fmt::format(R"(<map width="{0}" height="{1}" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tile.png"/></tileset>
<layer name="walls" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer><objectgroup>{3}</objectgroup></map>)",
                       width, height, values(width * height),
                       listed(width * height / 100, [](int i) {
                           return fmt::format(R"(<object id="{0}" gid="1" x="{1}" y="{2}"/>)", i,
                                              i % 100 * 160, i / 100 * 160);
                       }));
}

std::string tmj(int width, int height) {
    return fmt::format(R"({{"width": {0}, "height": {1}, "tilewidth": 16, "tileheight": 16,
"tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tile.png"}}],
"layers": [{{"type": "tilelayer", "name": "walls", "data": [{2}]}}, {{"type": "objectgroup", "objects": [{3}]}}]}})",
                       width, height, values(width * height),
                       listed(width * height / 100, [](int i) {
                           return fmt::format(R"({0}{{"id": {1}, "gid": 1, "x": {2}, "y": {3}}})",
                                              i == 0 ? "" : ",", i, i % 100 * 160, i / 100 * 160);
                       }));
}

std::string ldtk(int width, int height) {
    return fmt::format(R"({{"defs": {{"layers": [{{"uid": 1, "intGridValues": [{{"value": 1}}]}}],
"tilesets": [{{"uid": 2, "relPath": "tile.png", "tileGridSize": 16}}]}},
"levels": [{{"identifier": "a", "pxWid": {2}, "pxHei": {3}, "layerInstances": [{{"__identifier": "Walls",
"__type": "IntGrid", "__gridSize": 16, "__cWid": {0}, "__cHei": {1}, "layerDefUid": 1, "__tilesetDefUid": 2,
"intGridCsv": [{4}], "autoLayerTiles": [{5}]}}]}}]}})",
                       width, height, 16 * width, 16 * height, values(width * height),
                       listed(width * height / 100, [](int i) {
                           return fmt::format(R"({}{{"px": [{}, {}], "src": [0, 0]}})",
                                              i == 0 ? "" : ",", i % 100 * 160, i / 100 * 160);
                       }));
}

} // namespace

Tables map_benchmarks(const Options& options) {
    const auto folder =
        std::filesystem::temp_directory_path() / fmt::format("troupe-bench-{}", getpid());
    save_png(Image({16, 16}, white), (folder / "tile.png").string());
    Table table{"Maps: loading one and building a stage on it, then one ten times the size",
                {"format", "cells", "ms", "MB kept", "x time", "x memory"}};
    const int rows = options.smoke ? 10 : 400;
    for (const auto& [name, write] :
         {std::pair("map.tmx", &tmx), {"map.tmj", &tmj}, {"map.ldtk", &ldtk}}) {
        const std::string file = name;
        std::array<double, 2> time{};
        std::array<double, 2> memory{};
        for (const std::size_t i : {0, 1}) {
            write_file(folder / file, write(1000, i == 0 ? rows : 10 * rows));
            const auto load = [&] {
                const double before = heap_in_use();
                const Stage stage(Assets(file_loader(folder.string())).map(file));
                memory[i] = heap_in_use() - before;
            };
            time[i] = race({load}, options.smoke ? 1 : 5)[0].median;
        }
        table.rows.push_back({file, 1000.0 * rows, time[0] / 1e6, memory[0] / 1e6,
                              time[1] / time[0], memory[1] / memory[0]});
    }
    std::filesystem::remove_all(folder);
    return {table};
}

} // namespace troupe::bench
