// Bodies among cells.
#include "wide/walkers.hpp"

namespace troupe::bench {
namespace {

/// Tuned walkers in a world that has been changed.
Subject walkers_where(std::string name, const std::function<void(World&)>& change) {
    return {std::move(name), [change](int size) {
                const auto simulation = std::make_shared<Walkers>(walkers(size));
                change(simulation->world);
                return ticks_of(simulation, size);
            }};
}

/// Of each four rows of cells, the last is a floor and the one before it is walked in.
void fill_rows(World& world, int row, CellKind from, const CellPart& part) {
    const CellKind to = world.cell_kind(part);
    const Area cells = world.grid().cells;
    for (int y = row; y < cells.height; y += 4) {
        for (int x = 0; x < cells.width; ++x) {
            if (world.cell({x, y}) == from) world.set_cell({x, y}, to);
        }
    }
}

Subject walkers_on(std::string name, const CellPart& shape) {
    return walkers_where(std::move(name), [shape](World& world) {
        CellPart part = shape;
        part.tags = world.solid();
        fill_rows(world, 3, world.cell({0, 3}), part);
    });
}

void flood(World& world) {
    const Tags water = world.tag("water");
    fill_rows(world, 2, {}, {.tags = water});
    for (const BodyId id : world.bodies()) world[id].set_heeds(water);
}

void confine(World& world) {
    const Rect all = to_rect(world.grid().cells);
    for (const BodyId id : world.bodies())
        world[id].set_confines(Rect{0, 0, 16 * all.width, 16 * all.height});
}

void stand_on_confines(World& world) {
    world.set_grid({});
    for (const BodyId id : world.bodies()) {
        const Rect box = world[id].box();
        world[id].set_confines(Rect{box.x - 100, box.y - 30, 200, 30 + box.height});
    }
}

/// The same cells at another size, with the bodies at the same places among them.
Subject walkers_among(std::string name, Size tile, Vec2 body) {
    return walkers_where(std::move(name), [tile, body](World& world) {
        const World before = world;
        const Area cells = before.grid().cells;
        world.set_grid({.cells = cells, .tile = tile});
        const CellKind wall = world.cell_kind({.tags = world.solid()});
        for (int y = 0; y < cells.height; ++y) {
            for (int x = 0; x < cells.width; ++x) {
                const bool kept =
                    y % 4 == 3 || body.x < tile.width || x == 0 || x == cells.width - 1;
                if (kept && before.cell({x, y}) != CellKind{}) world.set_cell({x, y}, wall);
            }
        }
        for (const BodyId id : world.bodies()) {
            const Point cell = before.cell_of(before[id].position());
            const double last = (cells.width - 1) * tile.width - body.x;
            world[id].set_box({0, 0, body.x, body.y});
            world[id].teleport(
                {std::min(1.0 * cell.x * tile.width, last), (cell.y + 1) * tile.height - body.y});
        }
    });
}

Job walkers_while_building(int size) {
    const auto simulation = std::make_shared<Walkers>(walkers(size));
    const Job tick = ticks_of(simulation, size);
    const auto build = [simulation, tick] {
        simulation->world.set_cell({0, 3}, simulation->world.cell({0, 3}));
        tick.call();
    };
    return {build, tick.items};
}

Subject a_hundred_times_as_many() {
    return {"100 times as many walkers", [](int size) { return tuned_walkers().make(100 * size); }};
}

Workload heeding_walkers_on_slopes(int count) {
    Workload scene = walkers_on_slopes(count);
    scene.heed_each_other = true;
    return scene;
}

WideCases walker_cases() {
    const Subject tuned = tuned_walkers();
    WideCases cases{
        {scene_subject("a tag and default heeds", heeding_walkers), tuned, 1000, 2.5},
        {scene_subject("slopes", walkers_on_slopes), tuned, 1000, 3},
        {scene_subject("contacts", walkers_with_contacts), tuned, 1000, 3},
        {scene_subject("default heeds on slopes", heeding_walkers_on_slopes), tuned},
        {scene_subject("all three at once", walkers_with_everything), tuned},
        {a_hundred_times_as_many(), tuned, 1000, 1.3, 12},
    };
    for (const Subject& each : {
             walkers_on("one-way floors", {.one_way = true}),
             walkers_on("fences for floors", {.box = Rect{0, 0, 16, 0}}),
             walkers_on("half-height floors", {.box = Rect{0, 8, 16, 8}}),
             walkers_on("floors with gaps", {.box = Rect{2, 0, 12, 16}}),
             walkers_where("wading through heeded cells", flood),
             Subject{"a wall built in each tick", walkers_while_building},
             walkers_where("confines", confine),
             walkers_where("standing on confines", stand_on_confines),
             walkers_where("Drag", [](World& world) { world.add_force(Drag{}); }),
             walkers_where(
                 "Wind",
                 [](World& world) { world.add_force(Wind{.velocity = {20, 0}, .gust = 10}); }),
             walkers_among("cells of 13x21", {13, 21}, {12, 14}),
             walkers_among("bodies of 5x3 cells", {8, 8}, {40, 22}),
         }) {
        cases.push_back({each, tuned, 1000, 3});
    }
    return cases;
}

const WideTopic walker_topic("walkers", walker_cases);

} // namespace
} // namespace troupe::bench
