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

// Forty rules, each of which tests a wall and all of its neighbours.
std::string ldtk_with_rules() {
    const std::string rules = listed(40, [](int i) {
        const std::string pattern = listed(9, [&](int at) {
            return std::string(at == 0 ? "" : ",") +
                   (at == 4 || (i * 6 >> at & 1) != 0 ? "1" : "-1");
        });
        return fmt::format(R"({}{{"uid": {}, "size": 3, "pattern": [{}], "flipX": true,
"breakOnMatch": true, "tileRectsIds": [[0]]}})",
                           i == 0 ? "" : ",", i, pattern);
    });
    return fmt::format(
        R"({{"defs": {{"tilesets": [{{"uid": 2, "relPath": "tile.png", "tileGridSize": 16}}],
"layers": [{{"uid": 1, "intGridValues": [{{"value": 1, "identifier": "wall"}}], "autoRuleGroups": [{{"rules": [{}]}}]}}]}},
"levels": [{{"identifier": "a", "iid": "a", "pxWid": 16, "pxHei": 16, "layerInstances": [{{"__identifier": "Walls",
"__type": "IntGrid", "__gridSize": 16, "__cWid": 1, "__cHei": 1, "layerDefUid": 1, "__tilesetDefUid": 2, "intGridCsv": [0]}}]}}]}})",
        rules);
}

Table rule_benchmarks(const std::filesystem::path& folder, const Options& options) {
    Table table{
        "Editing a map: a set_tile that runs 40 of LDtk's rules, on a small map and a large one",
        {"cells", "ns", "large map's cells", "ns", "x time"}};
    write_file(folder / "map.ldtk", ldtk_with_rules());
    const auto style = Assets(file_loader(folder.string())).map("map.ldtk");
    const TileRef wall = style->find_tile("wall");
    const int side = options.smoke ? 10 : 100;
    const int edits = 20 * side;
    // The same edits on both, so that only the size differs.
    const auto editor = [&](int size) -> std::function<void()> {
        return [=, stage = Stage(style->emptied({size, size})), random = Random(1)]() mutable {
            for (int i = 0; i < edits; ++i) {
                const Point cell{random.between(0, side - 1), random.between(0, side - 1)};
                stage.set_tile(0, cell, stage.tile(0, cell) ? TileRef() : wall);
            }
        };
    };
    const auto times = race({editor(side), editor(10 * side)}, options.smoke ? 1 : 9);
    table.rows.push_back({1.0 * side * side, times[0].median / edits, 100.0 * side * side,
                          times[1].median / edits, times[1].median / times[0].median});
    return table;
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
    const Tables tables{table, rule_benchmarks(folder, options)};
    std::filesystem::remove_all(folder);
    return tables;
}

} // namespace troupe::bench
