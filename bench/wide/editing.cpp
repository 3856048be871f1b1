#include "wide/wide.hpp"

#include <troupe/stage/stage.hpp>

#include <cmath>

namespace troupe::bench {
namespace {

/// A floor, and a wall in every third cell or so.
std::shared_ptr<const Map> cave_of(int cells, Orientation orientation = Orientation::orthogonal) {
    const int side = std::max(static_cast<int>(std::sqrt(cells)), 2);
    Map map =
        Map::blank({side, side}, {.orientation = orientation, .tile = {16, 16}, .hex_side = 8});
    map.add_tileset("cave", Picture(Image({64, 16}, white)));
    const int floor = map.add_layer("floor");
    const int walls = map.add_layer("walls");
    Random random(1);
    for (int i = 0; i < side * side; ++i) {
        map.layers[floor].cells.set({i % side, i / side}, TileRef(1));
        if (random.between(0, 2) == 0)
            map.layers[walls].cells.set({i % side, i / side}, TileRef(2));
    }
    return std::make_shared<const Map>(std::move(map));
}

Subject building(std::string name, Orientation orientation) {
    return {std::move(name), [=](int cells) {
                const auto map = cave_of(cells, orientation);
                return Job{[map] { const Stage stage(map); },
                           1.0 * map->cells.width * map->cells.height};
            }};
}

Subject digging(std::string name, Orientation orientation) {
    return {std::move(name), [=](int cells) {
                Stage stage(cave_of(cells, orientation));
                const int last = stage.map().cells.width - 1;
                Random random(2);
                std::vector<Point> places(2000);
                for (Point& cell : places)
                    cell = {random.between(0, last), random.between(0, last)};
                const auto dig = [=, round = 0U]() mutable {
                    for (const Point cell : places)
                        stage.set_tile(1, cell, TileRef(round++ % 3 * 2));
                };
                return Job{dig, 2000};
            }};
}

Job felling(int trees) {
    Map map = *cave_of(4 * trees);
    map.tiles[3].collision = {{.at = {4, 8}, .size = {8, 8}}};
    Layer forest{.kind = Layer::Kind::objects, .layout = map.layout};
    for (int i = 0; i < trees; ++i) {
        const Point cell{4 * i % map.cells.width, 4 * i / map.cells.width};
        forest.objects.push_back({.at = to_vec(cell) * 16, .size = {16, 16}, .tile = TileRef(3)});
    }
    map.layers.push_back(std::move(forest));
    const auto fell = [whole = Stage(std::move(map))] {
        Stage stage = whole;
        for (const MapObject& tree : stage.map().layers.back().objects) {
            for (const MapObject* hit : stage.objects_in(tree.box())) stage.remove_object(*hit);
        }
    };
    return {fell, 1.0 * trees};
}

const WideTopic editing_topic("editing a map", [] {
    using enum Orientation;
    const Subject cell = building("a cell of building a stage", orthogonal);
    return WideCases{{digging("set_tile", orthogonal), cell, 20'000, 8},
                     {digging("set_tile, isometric", isometric), cell, 20'000},
                     {digging("set_tile, hexagonal", hexagonal), cell, 20'000},
                     {building("a cell of building, hexagonal", hexagonal), cell, 20'000, {}, 8},
                     {{"objects_in and remove_object", felling}, cell, 1000}};
});

} // namespace
} // namespace troupe::bench
