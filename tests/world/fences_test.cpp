#include "support/expect.hpp"
#include "world/random_scene.hpp"

#include <cmath>

namespace troupe::test {
namespace {

enum class Holder : std::uint8_t { inner, outer, both };

/// Three cells by three, with a fence round the middle one.
World fenced_cell(Holder holder, bool one_way = false) {
    World world;
    world.set_solid(world.tag("wall"));
    world.set_grid({.cells = {0, 0, 3, 3}});
    const auto fence = [&](Rect box) {
        return CellPart{.tags = world.solid(), .box = box, .one_way = one_way};
    };
    const std::array sides{fence({0, 0, 0, 16}), fence({16, 0, 0, 16}), fence({0, 0, 16, 0}),
                           fence({0, 16, 16, 0})};
    if (holder != Holder::outer) world.set_cell({1, 1}, world.cell_kind(sides));
    if (holder == Holder::inner) return world;
    const std::array around{Point{2, 1}, Point{0, 1}, Point{1, 2}, Point{1, 0}};
    for (std::size_t i = 0; i < 4; ++i) world.set_cell(around.at(i), world.cell_kind(sides.at(i)));
    return world;
}

constexpr std::array fence_holders{Holder::inner, Holder::outer, Holder::both};
constexpr std::array fence_ways{Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}};

} // namespace

TEST(Fences, StopBodiesFromBothSidesAndLeaveBothCellsFree) {
    for (const Holder holder : fence_holders) {
        for (const Vec2 way : fence_ways) {
            World world = fenced_cell(holder);
            const Vec2 middle{16, 16};
            const Body in = world[world.spawn({.at = middle, .size = {16, 16}})];
            const Body out = world[world.spawn({.at = middle - way * 40, .size = {16, 16}})];
            world.step();
            EXPECT_EQ(in.touched(), Tags{});
            for (const Body body : {in, out}) body.set_velocity(way * 6000);
            world.step();
            EXPECT_EQ(in.position(), middle);
            EXPECT_EQ(out.position(), middle - way * 16);
            for (const Body body : {in, out}) {
                EXPECT_TRUE(body.fits() && body.sides().any() && !body.crushed());
                EXPECT_EQ(body.touched(), world.solid());
                EXPECT_FALSE(body.fits(way));
                EXPECT_THAT(world.cells_in(body.box()), IsEmpty());
                EXPECT_EQ(world.cell_tags(world.cell_of(body.position())), Tags{});
            }
        }
    }
}

TEST(Fences, LetABodyRunAlongThemAndPutOutOneThatStraddles) {
    World world = fenced_cell(Holder::both);
    const Body runner = world[world.spawn({.size = {16, 16}, .velocity = {1920, 0}})];
    const Body astride = world[world.spawn({.at = {29, 20}, .size = {8, 8}})];
    world.step();
    EXPECT_EQ(runner.position(), (Vec2{32, 0}));
    EXPECT_EQ(runner.touched(), Tags{});
    EXPECT_EQ(astride.position(), (Vec2{32, 20}));
}

TEST(Fences, StopRaysThatCrossThemEvenAtAJoint) {
    for (const Holder holder : fence_holders) {
        const World world = fenced_cell(holder);
        const Tags wall = world.solid();
        const Vec2 middle{24, 24};
        for (const Vec2 way : fence_ways) {
            for (const double start : {0, -16, 8}) { // inside, outside, and on the fence
                const Vec2 from = middle + way * start;
                const auto hit = world.cast_ray(from, from + way * 16, wall);
                ASSERT_TRUE(hit);
                EXPECT_EQ(hit->at, middle + way * (start < 0 ? -8 : 8));
                EXPECT_EQ(hit->normal, -way);
            }
            const Vec2 corner = middle + (way + Vec2{way.y, -way.x}) * 16;
            EXPECT_TRUE(world.cast_ray(middle, corner, wall) &&
                        world.cast_ray(corner, middle, wall));
            EXPECT_FALSE(world.line_of_sight(middle, corner, wall));
            EXPECT_FALSE(world.cast_ray(middle, middle + way * 7.9, wall));
            EXPECT_EQ(world.cast_box({20, 20, 8, 8}, way * 8, wall).value().fraction, 0.5);
        }
        EXPECT_FALSE(world.cast_ray({16, 18}, {16, 30}, wall));
        EXPECT_FALSE(world.cast_box({0, 0, 16, 16}, {32, 0}, wall));
    }
}

TEST(Fences, ThatAreOneWayStopOnlyWhatComesFromAbove) {
    World world = fenced_cell(Holder::inner, true);
    const Body body = world[world.spawn({.at = {20, 40}, .size = {8, 8}, .velocity = {0, -2400}})];
    world.step();
    EXPECT_EQ(body.position().y, 0);
    body.set_velocity({0, 2400});
    world.step();
    EXPECT_EQ(body.position().y, 8);
    EXPECT_TRUE(world.cast_ray({24, 16}, {24, 17}, world.solid()));
    EXPECT_FALSE(world.cast_ray({24, 40}, {24, 0}, world.solid()));
}

TEST(Fences, HoldACrowdThatShovesAtAnySpeed) {
    for_all_recipes([](Recipe recipe) {
        Random random(recipe.seed);
        World world = fenced_cell(fence_holders.at(recipe.seed % 3));
        const Tags thing = world.tag("thing");
        for (int i = 0; i < 1 + recipe.bodies / 8; ++i) {
            world.spawn({.at = {random.real(16, 28), random.real(16, 28)},
                         .size = {random.real(0.1, 4), random.real(0.1, 4)},
                         .tags = thing,
                         .solid = world.solid() | thing,
                         .pushable = random.chance(0.3)});
        }
        for (int step = 0; step < 8; ++step) {
            for (const BodyId id : world.bodies()) {
                world[id].set_velocity(Vec2{random.real(-1, 1), random.real(-1, 1)} *
                                       std::pow(10, random.real(1, 8)));
            }
            world.step();
            for (const BodyId id : world.bodies()) {
                const Rect box = world[id].box();
                require(box.x >= 16 && box.y >= 16 && box.right() <= 32 && box.bottom() <= 32,
                        "escaped", id);
            }
        }
    });
}

} // namespace troupe::test
