#include "support/allocations.hpp"
#include "support/expect.hpp"

#include <troupe/world/paths.hpp>

namespace troupe::test {
namespace {

/// Rows with a space between them: # is a wall and ~ is water.
World maze(std::string_view rows) {
    World world;
    world.set_solid(world.tag("wall"));
    const auto width = static_cast<int>(rows.find(' '));
    world.set_grid({.cells = {0, 0, width, static_cast<int>(rows.size()) / (width + 1) + 1}});
    for (int i = 0; i < std::ssize(rows); ++i) {
        if (rows[i] != '#' && rows[i] != '~') continue;
        world.set_cell({i % (width + 1), i / (width + 1)},
                       world.cell_kind({.tags = world.tag(rows[i] == '#' ? "wall" : "water")}));
    }
    return world;
}

double length_of(const std::vector<Point>& path) {
    double sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        sum += path[i].x != path[i - 1].x && path[i].y != path[i - 1].y ? 1.4 : 1;
    return sum;
}

// The slowest right answer: relax every cell until nothing changes.
std::vector<double> distances_to(const World& world, Point goal, bool diagonals) {
    const auto open = [&](Point cell) {
        return world.grid().cells.contains(cell) && !world.cell_tags(cell);
    };
    std::vector<double> far(100, 1e9);
    far[goal.y * 10 + goal.x] = 0;
    for (int i = 0; i < 100 * 9 * 40; ++i) {
        const Point cell{i % 10, i / 10 % 10};
        const Point step{i / 100 % 3 - 1, i / 300 % 3 - 1};
        const bool aslant = step.x != 0 && step.y != 0;
        const Point next = cell + step;
        if (!open(cell) || !open(next) || !open({next.x, cell.y}) || !open({cell.x, next.y}) ||
            (aslant && !diagonals))
            continue;
        far[i % 100] = std::min(far[i % 100], far[next.y * 10 + next.x] + (aslant ? 1.4 : 1));
    }
    return far;
}

} // namespace

TEST(Paths, AStarAndTheFlowFieldAreShortestInRandomMazes) {
    Random random(5);
    for (int round = 0; round < 12; ++round) {
        std::string rows = ".";
        while (rows.size() < 109)
            rows += rows.size() % 11 == 10 ? ' ' : random.chance(0.25) ? '#' : '.';
        const World world = maze(rows);
        const PathRules rules{.diagonals = round % 2 == 0};
        const FlowField field(world, Point{}, rules);
        const std::vector<double> far = distances_to(world, {}, rules.diagonals);
        for (int i = 1; i < 100; ++i) {
            const Point cell{i % 10, i / 10};
            const std::vector<Point> path = find_path(world, {}, cell, rules);
            ASSERT_EQ(path.empty(), far[i] >= 1e9) << rows << cell;
            ASSERT_NEAR(field.distance(cell).value_or(1e9), far[i], 1e-6) << rows << cell;
            if (path.empty()) continue;
            ASSERT_NEAR(length_of(path), far[i], 1e-6);
            ASSERT_NEAR(*field.distance(field.next(cell)) + length_of({cell, field.next(cell)}),
                        far[i], 1e-6);
        }
    }
}

TEST(Paths, FollowTagsFootprintsBodiesAndReach) {
    World world = maze("..~.. ..#.. ..... ..#.. ..#..");
    const PathRules dry{.blocked = world.tags({"wall", "water"}), .diagonals = false};
    EXPECT_EQ(find_path(world, {0, 0}, {4, 0}).size(), 5);
    EXPECT_EQ(find_path(world, {0, 0}, {4, 0}, dry).size(), 9);
    EXPECT_THAT(find_path(world, {0, 0}, {3, 0}, {.footprint = {1, 2}}), IsEmpty());
    EXPECT_THAT(find_path(world, {0, 0}, {4, 0}, {.reach = 3}), IsEmpty());
    EXPECT_THAT(find_path(world, {-5, 0}, {1'000'000'000, 0}), IsEmpty());
    world.spawn({.at = {32, 32}, .size = {16, 16}, .tags = world.tag("wall")});
    EXPECT_THAT(find_path(world, {0, 0}, {4, 0}, dry), IsEmpty());
    EXPECT_EQ(find_path(world, {0, 2}, {2, 2}, dry).size(), 3);

    const std::array goals{Point{0, 0}, Point{4, 4}};
    const FlowField field(world, goals, dry);
    EXPECT_EQ(field.direction({72, 8}), (Vec2{0, 1}));
    EXPECT_EQ(field.direction({8, 8}), Vec2{});
    EXPECT_EQ(FlowField().direction({8, 8}), Vec2{});
}

TEST(Paths, RunAlongFencesAndNeitherCrossNorStraddleThemNorCutTheirEnds) {
    for (const bool held_by_left : {false, true}) {
        World world = maze(".... .... .... ....");
        const Rect fence{held_by_left ? 16.0 : 0, 0, 0, 16};
        for (const int y : {0, 1}) {
            world.set_cell({held_by_left ? 1 : 2, y},
                           world.cell_kind({.tags = world.solid(), .box = fence}));
        }
        const std::vector<Point> round{{1, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {2, 0}};
        EXPECT_EQ(find_path(world, {1, 0}, {2, 0}), round);
        EXPECT_EQ(find_path(world, {2, 1}, {1, 2}).size(), 3);
        EXPECT_EQ(find_path(world, {1, 2}, {2, 1}).size(), 3);
        EXPECT_EQ(FlowField(world, Point{2, 0}).distance({1, 0}), 5);
        EXPECT_EQ(find_path(world, {1, 0}, {2, 0}, {.blocked = Tags{}}).size(), 2);
        EXPECT_THAT(find_path(world, {0, 0}, {1, 1}, {.footprint = {2, 2}}), IsEmpty());
        EXPECT_EQ(find_path(world, {0, 0}, {2, 0}, {.footprint = {2, 2}}).size(), 7);
        EXPECT_EQ(find_path(world, {1, 1}, {2, 1}, {.footprint = {1, 2}}).size(), 4);
    }
}

TEST(Paths, AFieldSteersALargeWalkerFromItsCentreThroughADoorThatJustFits) {
    const World room = maze("############ #....#.....# #....#.....# #..........# #..........# "
                            "#....#.....# #....#.....# #....#.....# ############");
    // At the second goal, in a corner, the footprint does not fit.
    for (const auto& [goal, end] : {std::pair(Point{8, 5}, Vec2{144, 96}), {{10, 7}, {160, 112}}}) {
        const FlowField field(room, goal, {.footprint = {2, 2}});
        World world = room;
        for (int i = 0; i < 18; ++i)
            world.spawn({.at = to_vec(Point{18 + i % 3 * 16, 18 + i / 3 * 16}), .size = {28, 28}});
        world.spawn({.at = {16, 16}, .size = {10, 10}});
        for (int tick = 0; tick < 400; ++tick) {
            for (const BodyId id : world.bodies())
                world[id].set_thrust(field.direction(world[id].box().center()) * 40);
            world.step();
        }
        for (const BodyId id : world.bodies())
            EXPECT_LT(length(world[id].box().center() - end), 12) << id.slot;
    }
}

TEST(Paths, LookAtNoMoreOfALargeMapThanTheSmallerSideOfAWall) {
    World world;
    world.set_solid(world.tag("wall"));
    world.set_grid({.cells = {0, 0, 2000, 2000}});
    const Point walled{1400, 1400};
    for (const Point cell : world.lattice().neighbours(walled))
        world.set_cell(cell, world.cell_kind({.tags = world.solid()}));
    const std::size_t before = allocations(); // one for each chunk of cells
    EXPECT_THAT(find_path(world, {1000, 1000}, walled), IsEmpty());
    EXPECT_THAT(find_path(world, walled, {1000, 1000}), IsEmpty());
    EXPECT_LT(allocations() - before, 60);
    EXPECT_EQ(find_path(world, {1000, 1000}, {1500, 1000}).size(), 501);
}

TEST(Paths, SightIsBlockedByCellsAndNotThroughTheirCorners) {
    World world = maze(".#. #.. ..~");
    const Tags wall = world.tag("wall");
    world.spawn({.at = {16, 16}, .size = {16, 16}, .tags = wall});
    EXPECT_TRUE(world.line_of_sight({40, 24}, {20, 40}, wall));
    EXPECT_FALSE(world.line_of_sight({8, 8}, {24, 24}, wall));
    EXPECT_FALSE(world.line_of_sight({24, 24}, {8, 8}, wall));
    EXPECT_TRUE(world.line_of_sight({24, 24}, {47, 47}, wall));
    EXPECT_FALSE(world.line_of_sight({24, 24}, {47, 47}, world.tag("water")));
}

TEST(Spread, PartsACrowdOnOnePointAndLetsItSettle) {
    World world;
    const Tags crowd = world.tag("crowd");
    world.add_force(Spread{.tags = crowd});
    const BodyId outsider = world.spawn({.size = {8, 8}, .heeds = {}});
    for (int i = 0; i < 200; ++i) world.spawn({.size = {8, 8}, .tags = crowd, .heeds = {}});
    for (int tick = 0; tick < 600; ++tick) world.step();
    const std::size_t before = allocations();
    world.step();
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(world[outsider].position(), Vec2{});
    for (const BodyId id : world.bodies_in({-150, -150, 300, 300}, crowd)) {
        EXPECT_LT(length(world[id].velocity()), 1);
        const Vec2 at = world[id].position();
        for (const BodyId other : world.bodies_in(world[id].box(), crowd))
            EXPECT_TRUE(other == id || length(world[other].position() - at) > 7.2);
    }
    EXPECT_EQ(world.bodies_in({-150, -150, 300, 300}, crowd).size(), 200);
}

TEST(Spread, PushesEvenlyByMassAndOnlyWhatOverlaps) {
    World world;
    world.add_force(Spread{});
    const BodyId light = world.spawn({.at = {-2, 0}, .size = {8, 8}});
    const BodyId heavy = world.spawn({.at = {2, 0}, .size = {8, 8}, .mass = 3});
    const BodyId apart = world.spawn({.at = {2, 8}, .size = {8, 8}});
    world.step();
    EXPECT_LT(length(world[light].velocity() - Vec2{-7.5, 0}), 0.03);
    EXPECT_LT(length(world[heavy].velocity() - Vec2{2.5, 0}), 0.01);
    EXPECT_EQ(world[apart].velocity(), Vec2{});
}

} // namespace troupe::test
