// The world by itself, for a game with a renderer of its own. This one's is the terminal: a walker
// crosses a hill and shoves a crate into a pit.
#include <troupe/world/world.hpp>

#include <iostream>
#include <string>
#include <vector>

using namespace troupe;

namespace {

using Rows = std::vector<std::string>;

void build(World& world, const Rows& rows) {
    const Tags wall = world.tag("wall");
    world.set_solid(wall);
    world.set_grid(
        {.cells = {0, 0, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())},
         .tile = {8, 8}});
    for (int y = 0; y < world.grid().cells.height; ++y) {
        for (int x = 0; x < world.grid().cells.width; ++x) {
            CellPart part{.tags = wall};
            if (rows[y][x] == '/') part.slope = {0, 8};
            if (rows[y][x] == '\\') part.slope = {8, 0};
            if (rows[y][x] != ' ') world.set_cell({x, y}, world.cell_kind(part));
        }
    }
}

void show(const World& world, Rows rows) {
    for (const BodyId id : world.bodies()) {
        const Point cell = world.cell_of(world[id].box().center());
        rows.at(cell.y).at(cell.x) = world[id].def().pushable ? 'X' : '@';
    }
    for (const std::string& row : rows) std::cout << row << '\n';
}

} // namespace

int main() {
    const Rows level{R"(#                      #)", //
                     R"(#    /##\              #)", //
                     R"(################# ######)", //
                     R"(########################)"};
    World world;
    build(world, level);
    world.add_force(Gravity{});
    const Tags thing = world.tag("thing");
    const Tags solid = world.solid() | thing;
    const BodyId walker =
        world.spawn({.at = {8, 8}, .size = {8, 8}, .tags = thing, .solid = solid});
    world.spawn({.at = {96, 8}, .size = {8, 8}, .tags = thing, .solid = solid, .pushable = true});

    for (int tick = 0; tick <= 180; ++tick) {
        if (tick % 45 == 0) show(world, level);
        world[walker].set_thrust({60, 0});
        world.step();
    }
    std::cout << "The walker stopped at x = " << world[walker].position().x << ".\n";
}
