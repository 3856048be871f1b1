#include "world/hilbert.hpp"
#include "world/random_scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace troupe::test {
namespace {

std::vector<BodyId> overlapping_by_hand(const World& world, Rect rect) {
    std::vector<BodyId> found = world.bodies();
    std::erase_if(found, [&](BodyId id) { return !world[id].box().overlaps(rect); });
    return found;
}

BodyId nearest_by_hand(const World& world, Vec2 point) {
    return std::ranges::min(world.bodies(), {}, [&](BodyId id) {
        const Rect box = world[id].box();
        const Vec2 gap = point - Vec2{std::clamp(point.x, box.x, box.right()),
                                      std::clamp(point.y, box.y, box.bottom())};
        return dot(gap, gap);
    });
}

std::int64_t effort_of_a_step_in_a_heap(double side) {
    World world;
    Random random(1);
    for (int i = 0; i < 3000; ++i) {
        world.spawn({.at = {random.real(0, side), random.real(0, side)},
                     .size = {16, 16},
                     .velocity = {random.real(-120, 120), random.real(-120, 120)},
                     .tags = world.tag("bat")});
    }
    const std::int64_t before = world.effort_left();
    world.step();
    return before - world.effort_left();
}

} // namespace

TEST(BroadPhase, TheCurveVisitsEachPointOnceAndNeverJumps) {
    constexpr std::uint32_t side = 64;
    std::vector<Point> points(std::size_t{side} * side, {-9, -9});
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        points.at(detail::hilbert_distance(i % side, i / side)) = {static_cast<int>(i % side),
                                                                   static_cast<int>(i / side)};
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point step = points[i] - points[i - 1];
        ASSERT_EQ(std::abs(step.x) + std::abs(step.y), 1);
    }
}

TEST(BroadPhase, QueriesStayRightWhileBodiesDriftJumpComeAndGo) {
    World world;
    Random random(5);
    const auto somewhere = [&] {
        return to_vec(Point{random.between(0, 600), random.between(0, 600)});
    };
    const auto add = [&](Vec2 at) {
        return world.spawn({.at = at, .size = {8, 8}, .velocity = somewhere() - Vec2{300, 300}});
    };
    std::vector<BodyId> ids(300);
    for (BodyId& id : ids) id = add(somewhere());
    for (int round = 0; round < 900; ++round) {
        if (round % 30 == 0) world.step();
        BodyId& id = ids[random.between(0, 299)];
        if (round % 3 == 0) world[id].teleport(somewhere() * 2);
        if (round % 3 == 1) {
            world.remove(id);
            id = add({300, 300}); // many in one place
        }
        const Vec2 at = round % 2 == 0 ? somewhere() : world[id].position();
        const Rect rect{std::floor(at.x), std::floor(at.y), 40, 40};
        ASSERT_EQ(world.bodies_in(rect), overlapping_by_hand(world, rect));
        ASSERT_EQ(world.nearest(at), nearest_by_hand(world, at));
    }
}

TEST(BroadPhase, QueriesStayRightAsACrowdThinsOut) {
    World world;
    Random random(6);
    std::vector<BodyId> ids(2000);
    for (BodyId& id : ids) {
        const Point at{random.between(0, 300), random.between(0, 300)};
        id = world.spawn({.at = to_vec(at), .size = {8, 8}});
    }
    random.shuffle(ids);
    while (ids.size() > 2) {
        for (const std::size_t left = ids.size() / 2; ids.size() > left; ids.pop_back())
            world.remove(ids.back());
        world.step();
        World cold = world; // its first queries scan
        for (int i = 0; i < 20; ++i) {
            const Rect rect{10.0 * i, 10.0 * i, 120, 120};
            ASSERT_EQ(world.bodies_in(rect), overlapping_by_hand(world, rect));
            ASSERT_EQ(cold.bodies_in(rect), overlapping_by_hand(world, rect));
        }
    }
}

TEST(BroadPhase, WhatWasAskedBeforeChangesNoStep) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        RandomScene scene({.seed = seed, .bodies = 150});
        for (int step = 0; step < 6; ++step) {
            World cold = scene.world;
            for (int i = 0; i < 40; ++i) scene.world.bodies_at({4.0 * i, 4.0 * i});
            scene.world.step();
            cold.step();
            for (const BodyId id : cold.bodies()) {
                ASSERT_EQ(scene.world[id].box(), cold[id].box());
                ASSERT_EQ(scene.world[id].pixel(), cold[id].pixel());
                ASSERT_EQ(scene.world[id].met(), cold[id].met());
            }
            scene.stir();
        }
    }
}

TEST(BroadPhase, ACopySpendsTheSameEffortUnderALimit) {
    RandomScene scene({.seed = 2, .bodies = 300});
    for (int step = 0; step < 3; ++step) scene.world.step();
    World copy = scene.world;
    for (World* world : {&scene.world, &copy}) {
        world->limit_effort(1'000'000'000);
        world->step();
    }
    EXPECT_EQ(copy.effort_left(), scene.world.effort_left());
}

TEST(BroadPhase, BodiesThatHaveHeardOfEachOtherCostNoMoreForBeingDenser) {
    EXPECT_LT(effort_of_a_step_in_a_heap(50), 2 * effort_of_a_step_in_a_heap(150));
}

TEST(BroadPhase, ThoseThatACrowdLeavesStillFallAndMeet) {
    World world;
    world.add_force(Gravity{});
    const Tags coin = world.tag("coin");
    std::vector<BodyId> all(1000);
    for (BodyId& id : all) id = world.spawn({.size = {8, 8}, .tags = coin, .heeds = {}});
    const BodyId hero = world.spawn({.size = {8, 8}});
    const std::vector<BodyId> left{all[63], all[64], all[128], all[700], all[999]};
    for (const BodyId id : all) {
        if (std::ranges::count(left, id) == 0) world.remove(id);
    }
    world.step();
    EXPECT_EQ(world[hero].met(), left);
    for (const BodyId id : left) EXPECT_EQ(world[id].moved(), (Vec2{0, 0.25}));
}

} // namespace troupe::test
