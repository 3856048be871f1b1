// Cells of every shape, and paths over them, held to what their geometry alone gives.
#include "support/expect.hpp"

#include <troupe/core/random.hpp>
#include <troupe/world/paths.hpp>

namespace troupe::test {
namespace {

constexpr Area field_cells{-3, -2, 7, 8};

std::vector<Lattice> every_lattice() {
    std::vector<Lattice> all{{.tile = {32, 24}}};
    for (int variant = 0; variant < 8; ++variant) {
        all.push_back({.shape = variant < 4 ? CellShape::diamond : CellShape::hexagon,
                       .tile = {32, 24},
                       .stagger_x = variant % 2 == 1,
                       .stagger_even = variant % 4 >= 2,
                       .hex_side = 12});
    }
    return all;
}

std::vector<Point> all_of_area(Area area) {
    std::vector<Point> cells;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) cells.push_back({x, y});
    }
    return cells;
}

/// Whether all around the point halfway between two cells belongs to one or the other.
bool share_an_edge(const Lattice& lattice, Point a, Point b) {
    const Vec2 middle = (lattice.center_of(a) + lattice.center_of(b)) / 2;
    return a != b &&
           std::ranges::all_of(std::array{Vec2{1, 0.1}, Vec2{-1, 0.1}, Vec2{0.1, 1}, Vec2{0.1, -1}},
                               [&](Vec2 off) {
                                   const Point cell = lattice.cell_at(middle + off);
                                   return cell == a || cell == b;
                               });
}

World world_on(const Lattice& lattice) {
    World world;
    world.set_solid(world.tag("wall"));
    world.set_grid(
        {.cells = {-5, -5, 12, 14}, .tile = {32, 24}, .walkable = field_cells, .lattice = lattice});
    return world;
}

/// Adds a box to the squares that hold it.
void add_wall(World& world, Rect box) {
    const Lattice squares = world.grid().squares();
    const Point first = squares.cell_at(box.corner());
    for (const Point square : all_of_area(Area::of(first, {2, 2}))) {
        const Rect local = box.moved(-squares.box_of(square).corner());
        const Vec2 low{std::max(local.x, 0.0), std::max(local.y, 0.0)};
        const Vec2 size = Vec2{std::min(local.right(), 32.0), std::min(local.bottom(), 24.0)} - low;
        if (size.x < 0 || size.y < 0 || (size.x == 0 && box.width > 0) ||
            (size.y == 0 && box.height > 0))
            continue;
        const auto present = world.cell_parts(world.cell(square));
        std::vector<CellPart> parts(present.begin(), present.end());
        parts.push_back({.tags = world.solid(), .box = Rect{low.x, low.y, size.x, size.y}});
        world.set_cell(square, world.cell_kind(parts));
    }
}

void block_cell(World& world, Point cell) {
    add_wall(world, Rect{-4, -4, 8, 8}.moved(world.lattice().center_of(cell)));
}

} // namespace

TEST(Lattice, NeighboursAreTheCellsThatShareAnEdgeAndDistanceCountsStepsBetweenThem) {
    for (const Lattice& lattice : every_lattice()) {
        for (const Point cell : all_of_area({-2, -2, 3, 3})) {
            std::vector<Point> touching = all_of_area({-5, -5, 9, 9});
            std::erase_if(touching,
                          [&](Point other) { return !share_an_edge(lattice, cell, other); });
            EXPECT_THAT(lattice.neighbours(cell), testing::UnorderedElementsAreArray(touching));
            EXPECT_EQ(lattice.neighbours(cell, true).size(),
                      lattice.shape == CellShape::hexagon ? 6 : 8);
        }
        for (const bool diagonals : {false, true}) {
            std::vector<std::pair<Point, int>> found{{{-1, 1}, 0}};
            for (std::size_t i = 0; found[i].second < 4; ++i) {
                const auto [cell, steps] = found[i];
                ASSERT_EQ(lattice.distance({-1, 1}, cell, diagonals), steps);
                for (const Point next : lattice.neighbours(cell, diagonals)) {
                    if (std::ranges::count(found, next, &std::pair<Point, int>::first) == 0)
                        found.emplace_back(next, steps + 1);
                }
            }
        }
    }
}

TEST(Lattice, PathsAndFieldsAreShortestRoundWallsAndFencesOnEveryShape) {
    Random random(3);
    const std::vector<Point> cells = all_of_area(field_cells);
    for (const Lattice& lattice : every_lattice()) {
        World world = world_on(lattice);
        std::vector<Point> walls;
        for (const Point cell : cells) {
            if (cell != Point{} && random.chance(0.15)) walls.push_back(cell);
        }
        for (const Point cell : walls) block_cell(world, cell);
        std::vector<std::pair<Point, Point>> edges;
        for (const Point a : cells) {
            EXPECT_EQ(world.cell_of(world.cell_box(a).center()), a);
            EXPECT_EQ(world.cell_tags(a).any(world.solid()), std::ranges::count(walls, a) == 1);
            for (const Point b : cells) {
                if (std::pair(a.x, a.y) > std::pair(b.x, b.y) || !share_an_edge(lattice, a, b))
                    continue;
                const Vec2 from = lattice.center_of(a);
                const Vec2 to = lattice.center_of(b);
                if (random.chance(0.15)) {
                    const Rect fence = from.x == to.x ? Rect{-2, 0, 4, 0} : Rect{0, -2, 0, 4};
                    add_wall(world, fence.moved((from + to) / 2));
                } else if (std::ranges::count(walls, a) + std::ranges::count(walls, b) == 0) {
                    edges.insert(edges.end(), {{a, b}, {b, a}});
                }
            }
        }
        Grid<int> length(field_cells); // of each cell's path, counting both ends
        length.set({}, 1);
        for (int steps = 1; steps < std::ssize(cells); ++steps) {
            for (const auto& [a, b] : edges) {
                if (length.at(a) == steps && length.at(b) == 0) length.set(b, steps + 1);
            }
        }
        const FlowField field(world, Point{}, {.diagonals = false});
        for (const Point cell : cells) {
            const std::vector<Point> path = find_path(world, {}, cell, {.diagonals = false});
            ASSERT_EQ(std::ssize(path), length.at(cell)) << cell;
            ASSERT_EQ(field.distance(cell).value_or(-1) + 1, length.at(cell)) << cell;
            for (std::size_t i = 1; i < path.size(); ++i)
                ASSERT_EQ(std::ranges::count(edges, std::pair(path[i - 1], path[i])), 1);
            if (path.size() < 2) continue;
            ASSERT_EQ(length.at(field.next(cell)), length.at(cell) - 1);
            const Vec2 at = lattice.center_of(cell);
            ASSERT_EQ(field.direction(at), normalized(lattice.center_of(field.next(cell)) - at));
        }
    }
}

TEST(Lattice, ABodyBlocksTheCellThatItStandsInAndNotThoseAround) {
    for (const Lattice& lattice : every_lattice()) {
        World world = world_on(lattice);
        const Point cell{1, 2};
        world.spawn(
            {.at = lattice.center_of(cell) - Vec2{7, 5}, .size = {14, 10}, .tags = world.solid()});
        EXPECT_EQ(open_neighbours(world, cell, {.diagonals = false}).size(),
                  lattice.neighbours(cell).size());
        for (const Point beside : lattice.neighbours(cell)) {
            EXPECT_THAT(open_neighbours(world, beside), testing::Not(testing::Contains(cell)));
            EXPECT_THAT(open_neighbours(world, beside, {.bodies = false}), testing::Contains(cell));
        }
    }
}

TEST(Lattice, QueriesHitsAndContactsNameItsOwnCells) {
    for (const Lattice& lattice : every_lattice()) {
        World world = world_on(lattice);
        const Point cell{1, 3};
        block_cell(world, cell);
        const Vec2 center = lattice.center_of(cell);
        EXPECT_THAT(world.cells_at(center), ElementsAre(cell));
        EXPECT_THAT(world.cells_near({center, 50}), ElementsAre(cell));
        EXPECT_EQ(world.cast_ray(center - Vec2{50, 0}, center, world.solid()).value().cell, cell);
        const BodyId id = world.spawn(
            {.at = center - Vec2{20, 0}, .size = {2, 2}, .velocity = {6000, 0}, .contacts = true});
        world.step();
        ASSERT_FALSE(world[id].contacts().empty());
        EXPECT_EQ(world[id].contacts()[0].cell, cell);
    }
}

} // namespace troupe::test
