// Searches for paths, on a map of 1,024 cells a side with scattered walls.
#include "bench.hpp"

#include <troupe/core/random.hpp>
#include <troupe/world/paths.hpp>

namespace troupe::bench {
namespace {

World scattered_walls(int side) {
    World world;
    world.set_solid(world.tag("wall"));
    world.set_grid({.cells = {0, 0, side, side}});
    const CellKind wall = world.cell_kind({.tags = world.solid()});
    Random random(1);
    for (int i = 0; i < side * side / 20; ++i)
        world.set_cell({random.between(0, side - 1), random.between(0, side - 1)}, wall);
    return world;
}

} // namespace

Tables path_benchmarks(const Options& options) {
    const int side = options.smoke ? 128 : 1024;
    const Point from{side / 4, side / 4};
    const Point near = from + Point{10, 0};
    const Point far{3 * side / 4, side / 2};
    World plain = scattered_walls(side);
    for (const Point cell : {from, near, far}) plain.set_cell(cell, {});
    World crowded = plain;
    for (int i = 0; i < 5000; ++i) {
        const Point cell{side / 2 + i % 70, side / 2 + i / 70};
        crowded.spawn({.at = plain.cell_box(cell).corner(), .size = {8, 8}, .tags = plain.solid()});
    }
    World walled = plain;
    for (const Point cell : plain.lattice().neighbours(far))
        walled.set_cell(cell, walled.cell_kind({.tags = plain.solid()}));

    Table paths{"find_path", {"case", "µs", "in short paths"}};
    const auto times =
        race({[&] { find_path(plain, from, near); }, [&] { find_path(crowded, from, near); },
              [&] { find_path(walled, from, far); }, [&] { find_path(plain, from, far); }},
             options.smoke ? 8 : 120);
    for (const char* name : {"10 cells", "10 cells, 5,000 solid bodies elsewhere",
                             "a walled-in goal", "half the map"}) {
        const double median = times[paths.rows.size()].median;
        paths.rows.push_back({name, median / 1000, median / times[0].median});
    }

    Table fields{"A flow field over the whole map", {"footprint", "ns a cell"}};
    for (const int size : {1, 2}) {
        const PathRules rules{.footprint = {size, size}, .reach = 4 * side};
        const auto time = race({[&] { const FlowField field(plain, far, rules); }}, 8);
        fields.rows.push_back({1.0 * size, time[0].median / side / side});
    }
    return {paths, fields};
}

} // namespace troupe::bench
