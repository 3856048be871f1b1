// Crates, carriers and their riders.
#include "support/expect.hpp"
#include "world/yard.hpp"

#include <cmath>

namespace troupe::test {
namespace {

constexpr int yard_steps = 40;
constexpr double one_unit = 1.0 / 4096;

// The bodies level with its feet, under it or within the margin to either side.
std::vector<BodyId> supports_of(const World& world, BodyId id, double margin = 0) {
    const Rect box = world[id].box();
    std::vector<BodyId> found = world.bodies_in(
        {box.x - margin, box.bottom(), box.width + 2 * margin, one_unit}, world[id].solid());
    std::erase_if(found, [&](BodyId other) { return world[other].box().y != box.bottom(); });
    return found;
}

// Nothing but its carrier has stopped it or pushed it. What it has pushed aside does not count.
bool was_left_alone(const BodyView& rider, BodyId carrier) {
    const Sides sides = rider.sides();
    return !sides.left && !sides.right && !sides.above &&
           std::ranges::all_of(rider.contacts(), [&](const Contact& contact) {
               return contact.ended || contact.other == carrier || contact.normal.y >= 0;
           });
}

/// Flat ground, a slope of that many pixels a cell, and flat ground again from x = 320.
World hill(int rise) {
    World world;
    world.set_solid(world.tag("wall"));
    world.add_force(Gravity{});
    world.set_grid({.cells = {0, -12, 60, 13}, .tile = {16, 16}});
    for (int x = 0; x < 60; ++x) {
        const int height = std::clamp(x - 10, 0, 10) * rise;
        const double foot = height % 16;
        for (int y = 0; y <= height / 16; ++y)
            world.set_cell({x, -y}, world.cell_kind({world.solid()}));
        const Slope slope{foot, foot + (x >= 10 && x < 20 ? rise : 0)};
        if (slope.right > 0) {
            world.set_cell({x, -1 - height / 16},
                           world.cell_kind({.tags = world.solid(), .slope = slope}));
        }
    }
    return world;
}

std::int64_t effort_of_a_falling_pile(int count, bool top_first) {
    World world;
    world.set_solid(world.tag("wall"));
    world.add_force(Gravity{});
    world.spawn({.at = {-50, 30}, .size = {100, 8}, .tags = world.solid(), .prop = true});
    for (int i = 0; i < count; ++i) {
        world.spawn({.at = {0, -16.0 * (top_first ? count - i : i + 1)},
                     .size = {16, 16},
                     .tags = world.solid(),
                     .carries = true,
                     .pushable = true});
    }
    const std::int64_t before = world.effort_left();
    for (int step = 0; step < 25; ++step) world.step();
    return before - world.effort_left();
}

} // namespace

TEST(Promise, APileFallsAsALoneBodyDoesAndStaysTogether) {
    for_all_recipes([](Recipe recipe) {
        Random random(recipe.seed);
        World world;
        world.set_solid(world.tag("wall"));
        world.add_force(Gravity{.terminal = random.real(100, 3000)});
        std::vector<BodyDef> defs{{.at = {-100, 0}, .size = {8, 8}}};
        // A one-way body falls through a hero, and so is no part of a pile with one.
        const bool heroes = random.chance(0.5);
        for (double y = 0; std::ssize(defs) <= recipe.bodies;) {
            const double height = random.between(1, 20);
            y -= height + (random.chance(0.2) ? random.between(1, 8) / 4.0 : 0);
            for (int i = random.between(1, 3), x = random.between(0, 8); i > 0; --i, x += 12) {
                defs.push_back({.at = {1.0 * x, y},
                                .size = {12, height},
                                .tags = heroes && random.chance(0.2) ? Tags{} : world.solid(),
                                .one_way = !heroes && random.chance(0.1),
                                .carries = random.chance(0.6),
                                .pushable = random.chance(0.6)});
            }
        }
        const BodyId alone = world.spawn(defs.front());
        defs.erase(defs.begin());
        random.shuffle(defs);
        for (const BodyDef& def : defs) world.spawn(def);
        for (int step = 0; step < 30; ++step) {
            world.step();
            for (const BodyId id : world.bodies()) {
                require(world[id].moved() == world[alone].moved(), "fell otherwise", id);
                require(world[id].velocity() == world[alone].velocity(), "another speed", id);
            }
        }
    });
}

// One that lands on a crate can take it along, and a slope lowers a body as far as it goes
// sideways.
TEST(Promise, NoFallIsFasterThanAlone) {
    for_all_recipes([](Recipe recipe) {
        Yard yard(recipe);
        for (int step = 0; step < yard_steps; ++step) {
            double fastest = 0;
            for (const BodyId id : yard.ids)
                fastest = std::max(fastest, std::min(yard.world[id].velocity().y + 15, 240.0) / 60);
            const double walked = yard.step();
            for (const BodyId id : yard.ids)
                require(yard.world[id].moved().y <= fastest + walked + 0.01, "too fast", id);
        }
    });
}

TEST(Promise, NobodyIsCrushedWithoutAMoverThatCannotBeStopped) {
    for_all_recipes([](Recipe recipe) {
        Yard yard(recipe);
        for (int step = 0; step < yard_steps; ++step) {
            yard.step();
            for (const BodyId id : yard.ids) {
                require(!yard.world[id].crushed(), "crushed", id);
                require(!is_inside_a_solid(yard.world, id), "inside", id);
            }
        }
    });
}

TEST(Promise, ARiderThatNothingStopsKeepsItsPlaceOnItsCarrier) {
    int rides = 0;
    for_all_recipes([&](Recipe recipe) {
        Yard yard(recipe);
        for (int step = 0; step < yard_steps; ++step) {
            const World before = yard.world;
            const double walked = yard.step();
            for (const BodyId id : yard.ids) {
                const std::vector<BodyId> supports = supports_of(before, id);
                if (supports.size() != 1 || !before[supports[0]].def().carries) continue;
                const BodyView rider = yard.world[id];
                const BodyView carrier = yard.world[supports[0]];
                // A second carrier that comes under it may take it instead.
                if (supports_of(before, id, walked).size() > 1) continue;
                if (supports_of(yard.world, id).size() > 1) continue;
                if (rider.thrust().x != 0 || !was_left_alone(rider, carrier.id())) continue;
                require(rider.moved() == carrier.moved(), "lost its place", id);
                rides += carrier.moved() != Vec2{} ? 1 : 0;
            }
        }
    });
    EXPECT_GT(rides, 1000);
}

TEST(Piles, TheWorkOfAFallGrowsAsThePileDoes) {
    for (const bool top_first : {false, true}) {
        EXPECT_LT(effort_of_a_falling_pile(2000, top_first),
                  15 * effort_of_a_falling_pile(200, top_first));
    }
}

TEST(Piles, AHeroPushesCratesOfAnyWidthToTheTopOfAHill) {
    for (const int rise : {8, 16}) {
        for (const double width : {8, 16, 48}) {
            for (const int crates : {1, 2}) {
                World world = hill(rise);
                const Body hero = world[world.spawn({.at = {20, -10}, .size = {8, 10}})];
                BodyId last;
                for (int i = 0; i < crates; ++i) {
                    last = world.spawn({.at = {28 + i * width, -12},
                                        .size = {width, 12},
                                        .tags = world.solid(),
                                        .pushable = true});
                }
                for (int step = 0; step < 240; ++step) {
                    hero.set_thrust({90, 0});
                    world.step();
                    ASSERT_FALSE(hero.crushed());
                }
                EXPECT_EQ(hero.position(), (Vec2{380, -10.0 - 10 * rise}));
                EXPECT_EQ(world[last].position(),
                          (Vec2{388 + (crates - 1) * width, -12.0 - 10 * rise}));
            }
        }
    }
}

TEST(Piles, ACrateComesToRestOnTheHeadOfOneWhoKnockedItUp) {
    World world = hill(8);
    const Body hero = world[world.spawn({.at = {4, -14}, .size = {10, 14}, .velocity = {0, -200}})];
    const Body crate = world[world.spawn(
        {.at = {0, -32}, .size = {16, 16}, .tags = world.solid(), .pushable = true})];
    for (int step = 0; step < 60; ++step) {
        world.step();
        ASSERT_FALSE(hero.crushed());
    }
    EXPECT_EQ(crate.box().bottom(), -14);
    EXPECT_TRUE(crate.sides().below);
}

TEST(Piles, WithNoForceAMoveDownGoesAsTheSameMoveUpDoes) {
    for (const double sign : {-1, 1}) {
        World world;
        world.set_solid(world.tag("wall"));
        BodyDef def{.size = {8, 8}, .velocity = {0, 60 * sign}, .tags = world.solid()};
        const BodyId follower = world.spawn(def);
        def.at.y = 8 * sign;
        world.spawn(def);
        world.step();
        EXPECT_EQ(world[follower].moved(), Vec2{});
    }
}

TEST(Piles, TowersSideBySideOnALiftDoNotHoldEachOtherUp) {
    World world = hill(8);
    const Tags wall = world.solid();
    world.spawn({.at = {0, -8}, .size = {60, 8}, .thrust = {60, 0}, .tags = wall, .carries = true});
    for (const Rect box : {Rect{0, -32, 8, 24}, {8, -16, 8, 8}, {8, -24, 8, 8}, {8, -32, 8, 8}})
        world.spawn({.at = box.corner(), .size = box.size(), .tags = wall, .carries = true});
    world.step();
    for (const BodyId id : world.bodies()) {
        EXPECT_EQ(world[id].moved(), (Vec2{1, 0}));
        EXPECT_EQ(world[id].sides(), Sides{.below = true});
    }
}

TEST(Piles, RidersAndChildrenKeepTheirPixelOnWhatMovesThem) {
    for (const Vec2 pace : {Vec2{0.37, 0}, {-0.37, 0.21}, {0.6, -0.45}, {2.3, 1.1}, {0, -0.37}}) {
        World world;
        world.set_solid(world.tag("wall"));
        world.add_force(Gravity{});
        const Body lift = world[world.spawn(
            {.size = {64, 8}, .tags = world.solid(), .prop = true, .carries = true})];
        std::vector<BodyId> load;
        for (int i = 1; i <= 5; ++i) {
            load.push_back(world.spawn({.at = {10 + 0.3 * i, -8.25 * i},
                                        .size = {8, 8.25},
                                        .tags = world.solid(),
                                        .carries = true}));
        }
        for (int i = 0; i < 3; ++i)
            load.push_back(world.spawn({.at = {3.4, -1.7}, .attached_to = load.back()}));

        std::vector<Point> first;
        for (int step = 0; step < 100; ++step) {
            if (step % 40 < 30) lift.move_to(lift.position() + pace);
            world.step();
            for (const double slice : {0.0, 0.3, 0.7, 1.0}) {
                std::vector<Point> offsets;
                offsets.reserve(load.size());
                for (const BodyId id : load)
                    offsets.push_back(world[id].pixel(slice) - lift.pixel(slice));
                if (first.empty()) first = offsets;
                ASSERT_EQ(offsets, first) << "step " << step;
            }
        }
    }
}

} // namespace troupe::test
