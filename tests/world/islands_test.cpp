// Heaps that many movers push or carry in one step, and drops among many bodies.
#include "support/expect.hpp"
#include "world/random_scene.hpp"

#include <troupe/core/random.hpp>
#include <troupe/world/world.hpp>

namespace troupe::test {
namespace {

/// Rows side by side, in which each crate is faster than the one ahead of it.
struct PressedRows {
    World world;
    std::vector<BodyDef> defs;

    PressedRows(int rows, int length, Vec2 way) {
        world.set_solid(world.tag("wall"));
        world.add_force(Gravity{.pull = {}});
        for (int i = 0; i < length; ++i) {
            for (int row = 0; row < rows; ++row) {
                defs.push_back({.at = way * (-8 * i) + Vec2{way.y, way.x} * (8 * row),
                                .size = {8, 8},
                                .velocity = way * (30 + 150.0 * (i + 1) / length),
                                .tags = world.solid(),
                                .pushable = true});
            }
        }
    }
    std::vector<BodyId> spawn() {
        std::vector<BodyId> ids;
        ids.reserve(defs.size());
        for (const BodyDef& def : defs) ids.push_back(world.spawn(def));
        return ids;
    }
};

std::int64_t effort_of_the_next_step(World& world) {
    const std::int64_t before = world.effort_left();
    world.step();
    return before - world.effort_left();
}

std::int64_t effort_of_a_step(World& world) {
    world.step();
    return effort_of_the_next_step(world);
}

/// One cell of water round a column of that many crates, with a slope 5 px under the lowest.
void flood_above_slope(World& world, int height) {
    const int side = 8 * height + 64;
    world.set_grid({.cells = {0, 0, 1, 1}, .tile = {64, side}, .origin = {-32, 48.0 - side}});
    const std::vector<CellPart> parts{
        {.tags = world.tag("water"), .one_way = true},
        {.tags = world.tag("weed"), .box = Rect{32, side - 83.0, 8, 2}},
        {.tags = world.tag("foam"), .box = Rect{32, side - 83.5, 8, 2}},
        {.tags = world.solid(), .box = Rect{24, side - 35.0, 16, 16}, .slope = Slope{0, 16}}};
    world.set_cell({0, 0}, world.cell_kind(parts));
}

constexpr std::array<Vec2, 4> four_ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// Courses of crates on the ground, each crate astride two, with the velocity for its place.
struct CrateWall {
    World world;
    std::vector<BodyDef> defs;

    template <class VelocityAt>
    CrateWall(int width, int height, bool carries, VelocityAt velocity_at) {
        world.set_solid(world.tag("wall"));
        world.add_force(Gravity{});
        world.spawn({.at = {-500, 40}, .size = {2000, 8}, .tags = world.solid(), .prop = true});
        for (int row = 0; row < height; ++row) {
            for (int i = 0; i < width; ++i) {
                defs.push_back(
                    {.at = {9.0 * i + 4 * (row % 2), -8.0 * row},
                     .size = {8, 8},
                     .velocity = velocity_at(Vec2{(i + 0.5) / width, (row + 0.5) / height}),
                     .tags = world.solid(),
                     .carries = carries,
                     .pushable = true});
            }
        }
    }
};

/// A wall of four times the height takes less than six times the work, in any order of slots.
template <class VelocityAt>
void expect_linear_work(int width, VelocityAt velocity_at) {
    for (const bool carries : {false, true}) {
        for (const bool shuffled : {false, true}) {
            const auto effort = [&](int height) {
                CrateWall wall(width, height, carries, velocity_at);
                if (shuffled) Random(1).shuffle(wall.defs);
                for (const BodyDef& def : wall.defs) wall.world.spawn(def);
                return effort_of_a_step(wall.world);
            };
            EXPECT_LT(effort(400), 6 * effort(100))
                << "width " << width << ", carries " << carries << ", shuffled " << shuffled;
        }
    }
}

/// The same for any scene of that many bodies.
template <class Effort>
void expect_linear(Effort effort) {
    EXPECT_LT(effort(800), 6 * effort(200));
}

/// Props of 8 px, each sent 1/256 px farther to the right than the last.
void send_pistons(World& world, int count, Vec2 pitch, double sign = 1) {
    for (int i = 0; i < count; ++i) {
        const Body piston = world[world.spawn({.at = Vec2{-8, 0} + pitch * i,
                                               .size = {8, 8},
                                               .tags = world.solid(),
                                               .prop = true,
                                               .carries = true})];
        piston.move_to(piston.position() + Vec2{sign * (i + 1) / 256, 0});
    }
}

} // namespace

TEST(Islands, TheWorkOfAFallWhoseSpeedsRiseUpwardGrowsAsThePileDoes) {
    for (const bool shuffled : {false, true}) {
        const auto effort = [&](int height) {
            PressedRows piles(3, height, {0, 1});
            if (shuffled) Random(1).shuffle(piles.defs);
            piles.spawn();
            return effort_of_a_step(piles.world);
        };
        EXPECT_LT(effort(1000), 15 * effort(100));
    }
}

TEST(Islands, SoDoesThatOfCarriersWithContactsInWaterAboveASlope) {
    const auto effort = [](int height) {
        PressedRows pile(1, height, {0, 1});
        flood_above_slope(pile.world, height);
        for (BodyDef& def : pile.defs) {
            def.carries = def.contacts = true;
            def.velocity.y /= 2;
        }
        pile.spawn();
        return effort_of_a_step(pile.world);
    };
    EXPECT_LT(effort(400), 6 * effort(100));
}

TEST(Islands, ACrateIsToldOfEachNeighbourOnceAndStopsWithTheRow) {
    PressedRows row(1, 50, {1, 0});
    for (BodyDef& def : row.defs) def.contacts = true;
    const std::vector<BodyId> ids = row.spawn();
    row.world.spawn({.at = {10, 0}, .size = {8, 8}, .tags = row.world.solid(), .prop = true});
    row.world.step();
    for (const BodyId id : ids) EXPECT_EQ(row.world[id].moved(), (Vec2{2, 0}));
    EXPECT_EQ(row.world[ids[10]].met(), (std::vector{ids[9], ids[11]}));
    EXPECT_EQ(row.world[ids[10]].contacts().size(), 2);
}

TEST(Islands, TheWorkOfAWallGrowsAsItDoesWhicheverWayItIsThrown) {
    for (const int width : {1, 4}) {
        expect_linear_work(width, [](Vec2 at) { return Vec2{0, 30 + 150 * at.y}; });
        expect_linear_work(width, [](Vec2 at) { return Vec2{40 * at.x - 20, 200 * at.y - 300}; });
        expect_linear_work(width, [](Vec2 at) { return Vec2{20 + 40 * at.y, 0}; });
    }
}

TEST(Islands, SoDoesThatOfARowOfCarriersOnAMapWithSlopes) {
    const auto effort = [](int length) {
        PressedRows row(1, length, {1, 0});
        flood_above_slope(row.world, 10);
        for (BodyDef& def : row.defs) def.carries = true;
        row.spawn();
        return effort_of_a_step(row.world);
    };
    EXPECT_LT(effort(400), 6 * effort(100));
}

TEST(Islands, SoDoesThatOfAMobBehindARowOfSolidBodies) {
    const auto effort = [](int count) {
        PressedRows row(1, count, {-1, 0});
        const Tags mob = row.world.tag("mob");
        for (int i = 0; i < count; ++i) {
            BodyDef def{.at = {8.0 * count, 0}, .size = {8, 8}, .tags = mob, .solid = Tags{}};
            def.velocity = row.defs[i].velocity;
            row.defs[i].velocity = {};
            row.defs[i].pushable = false;
            row.defs[i].solid = row.world.solid() | mob;
            def.heeds = Tags{};
            row.defs.push_back(def);
        }
        row.spawn();
        return effort_of_a_step(row.world);
    };
    EXPECT_LT(effort(400), 6 * effort(100));
}

TEST(Islands, EachCrateOfAPileEndsWhereItsOwnMoveOrTheOneBehindTakesIt) {
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        PressedRows pile(1, 80, {0, 1});
        double y = 0;
        for (BodyDef& def : pile.defs) {
            def.at.y = y -= 8 + (random.chance(0.2) ? random.between(1, 8) / 64.0 : 0);
            def.velocity.y = 3.75 * (random.between(0, 8) - static_cast<int>(y / 16));
            if (random.chance(0.2)) def.velocity.y = 0;
        }
        const std::vector<BodyDef> bottom_up = pile.defs;
        const bool shuffled = seed % 2 == 0;
        if (shuffled) random.shuffle(pile.defs);
        std::vector<BodyId> ids = pile.spawn();
        std::ranges::sort(ids, {}, [&](BodyId id) { return -pile.world[id].position().y; });
        pile.world.step();
        double behind = -1e6;
        for (std::size_t i = ids.size(); i-- > 0;) {
            behind = std::max(behind + 8, bottom_up[i].at.y + bottom_up[i].velocity.y / 60);
            ASSERT_EQ(pile.world[ids[i]].position().y, behind) << "seed " << seed << ", " << i;
            // One that is outrun before its own fall loses its speed.
            ASSERT_TRUE(shuffled || pile.world[ids[i]].velocity() == bottom_up[i].velocity);
        }
    }
}

TEST(Islands, AHeapThatIsStirredCrushesNobodyAndFallsNoFasterThanItsFastest) {
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        CrateWall wall(random.between(2, 6), 30, true, [&](Vec2 at) {
            return Vec2{random.real(-400, 400) * (seed % 3), (seed % 2 == 0 ? 200 : -400) * at.y};
        });
        World& world = wall.world;
        flood_above_slope(world, 30);
        random.shuffle(wall.defs);
        for (BodyDef& def : wall.defs) {
            def.carries = random.chance(0.5);
            def.pushable = random.chance(0.9);
            world.spawn(def);
        }
        for (int step = 0; step < 20; ++step) {
            double fastest = 0;
            for (const BodyId id : world.bodies())
                fastest = std::max(fastest, (world[id].velocity().y + 15) / 60);
            world.step();
            for (const BodyId id : world.bodies()) {
                ASSERT_FALSE(world[id].crushed() || is_inside_a_solid(world, id)) << seed;
                // A slope lowers what goes sideways.
                ASSERT_TRUE(seed % 3 > 0 || world[id].moved().y <= fastest + 0.01) << seed;
            }
        }
    }
}

TEST(Islands, AHeroWhoWalksOnARowAddsHisMoveToHisRide) {
    PressedRows row(1, 50, {1, 0});
    for (BodyDef& def : row.defs) def.carries = true;
    row.spawn();
    const BodyId hero = row.world.spawn({.at = {-239, -4}, .size = {4, 4}, .thrust = {60, 0}});
    row.world.step();
    EXPECT_EQ(row.world[hero].moved(), (Vec2{3 + 1, 0}));
}

TEST(Islands, TheWorkOfATowerOfWalkersGrowsAsItDoes) {
    for (const int width : {1, 4}) {
        for (const bool shuffled : {false, true}) {
            expect_linear([&](int count) {
                Random random(1);
                CrateWall tower(width, count / width, true,
                                [&](Vec2) { return Vec2{random.real(-9, 9), 0}; });
                if (shuffled) random.shuffle(tower.defs);
                for (BodyDef& def : tower.defs) {
                    def.pushable = width > 1 && random.chance(0.5);
                    tower.world.spawn(def);
                }
                return effort_of_the_next_step(tower.world);
            });
        }
    }
}

TEST(Islands, EachWalkerOfATowerAddsItsMoveToThoseOfAllBeneathIt) {
    for (int seed = 0; seed < 20; ++seed) {
        Random random(seed);
        CrateWall tower(1, 100, true, [&](Vec2) {
            return Vec2{random.chance(0.3) ? 0 : 7.5 * random.between(-8, 12), 0};
        });
        std::vector<double> moves;
        for (BodyDef& def : tower.defs) {
            def.at.x = 0;
            def.pushable = false;
            moves.push_back((moves.empty() ? 0 : moves.back()) + def.velocity.x / 60);
        }
        if (seed > 0) random.shuffle(tower.defs);
        std::vector<BodyId> ids;
        ids.reserve(tower.defs.size());
        for (const BodyDef& def : tower.defs) ids.push_back(tower.world.spawn(def));
        tower.world.step();
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const BodyView walker = tower.world[ids[i]];
            const auto level = static_cast<std::size_t>(-tower.defs[i].at.y / 8);
            ASSERT_EQ(walker.moved(), (Vec2{moves[level], 0.25})) << seed << ", " << level;
            ASSERT_EQ(walker.velocity().x, tower.defs[i].velocity.x);
        }
    }
}

TEST(Islands, ATowerOfWalkersClimbsASlopeAndStopsAtAWall) {
    World world;
    world.set_solid(world.tag("wall"));
    world.set_grid({.cells = {0, 0, 4, 1}, .origin = {8, -8}});
    world.set_cell({0, 0}, world.cell_kind({.tags = world.solid(), .slope = Slope{0, 16}}));
    std::vector<BodyId> ids; // from the top down, so that the lowest walks in the island
    for (int level = 40; level-- > 0;) {
        ids.push_back(world.spawn({.at = {0, -8.0 * level},
                                   .size = {8, 8},
                                   .thrust = {level % 2 == 0 ? 60.0 : -60.0, 0},
                                   .tags = world.solid(),
                                   .carries = true}));
    }
    world.step();
    EXPECT_EQ(world[ids[39]].moved(), (Vec2{1, -1}));
    EXPECT_EQ(world[ids[38]].moved(), (Vec2{0, -1}));
    EXPECT_EQ(world[ids[37]].moved(), (Vec2{1, -1}));
    EXPECT_EQ(world[ids[0]].moved(), (Vec2{0, -1}));
    world.spawn({.at = {8.5, -8}, .size = {8, 4}, .tags = world.solid(), .prop = true});
    world[ids[39]].set_thrust({});
    world[ids[38]].set_thrust({60, 0});
    world.step();
    EXPECT_EQ(world[ids[38]].position().x, 0.5);
    EXPECT_TRUE(world[ids[38]].sides().right);
    EXPECT_EQ(world[ids[38]].thrust(), Vec2{});
}

TEST(Islands, TheWorkOfManyPropsThatPushOneHeapGrowsAsTheyAndItDo) {
    expect_linear([](int count) {
        PressedRows row(1, count, {-1, 0});
        for (BodyDef& def : row.defs) def.velocity = {};
        row.spawn();
        send_pistons(row.world, count, {});
        return effort_of_the_next_step(row.world);
    });
}

TEST(Islands, SoDoesThatOfARowOnABeltOfProps) {
    for (const double sign : {-1, 1}) {
        expect_linear([&](int count) {
            PressedRows row(1, count, {-1, 0});
            for (BodyDef& def : row.defs)
                def = {.at = def.at + Vec2{-8, -8},
                       .size = def.size,
                       .tags = def.tags,
                       .pushable = true};
            row.spawn();
            send_pistons(row.world, count, {8, 0}, sign);
            return effort_of_the_next_step(row.world);
        });
    }
}

TEST(Islands, AHeapGoesAsFarAsTheFarthestPropAndThenMakesItsOwnMove) {
    PressedRows row(1, 40, {-1, 0});
    for (BodyDef& def : row.defs) def.velocity = {60, 0};
    const std::vector<BodyId> ids = row.spawn();
    send_pistons(row.world, 64, {});
    row.world.step();
    for (const BodyId id : ids) EXPECT_EQ(row.world[id].moved(), (Vec2{0.25 + 1, 0}));
    for (const BodyId id : row.world.bodies()) {
        if (!row.world[id].is_prop()) continue;
        EXPECT_EQ(row.world[id].moved().x, (id.slot - 39) / 256.0);
    }
}

TEST(Islands, ManyPropsCrushTheFirstOfAHeapThatCannotGive) {
    PressedRows row(1, 40, {-1, 0});
    for (BodyDef& def : row.defs) def.velocity = {};
    const std::vector<BodyId> ids = row.spawn();
    World& world = row.world;
    world.spawn({.at = {320.125, 0}, .size = {8, 8}, .tags = world.solid(), .prop = true});
    send_pistons(world, 64, {});
    world.step();
    for (const BodyId id : ids) {
        EXPECT_EQ(world[id].moved(), (Vec2{0.125, 0}));
        EXPECT_EQ(world[id].crushed(), id == ids.front());
    }
}

TEST(Overlaps, TheWorkOfAPileOfCarriersWithAChildEachGrowsAsItDoes) {
    expect_linear([](int count) {
        World world;
        Random random(1);
        const Tags foe = world.tag("foe");
        for (int i = 0; i < count; ++i) {
            const BodyId id = world.spawn({.at = {random.real(0, 4), random.real(0, 4)},
                                           .size = {8, 8},
                                           .velocity = {random.real(-60, 60), 0},
                                           .tags = foe,
                                           .carries = true});
            world.spawn({.size = {4, 4}, .tags = world.tag("sword"), .attached_to = id});
        }
        return effort_of_the_next_step(world);
    });
}

TEST(Overlaps, AChildMeetsAllOfAPileInOrderWhoeverElseOverlapsIt) {
    for (const int count : {2, 300}) {
        World world;
        const Tags foe = world.tag("foe");
        std::vector<BodyId> foes;
        foes.reserve(count);
        for (int i = 0; i < count; ++i)
            foes.push_back(
                world.spawn({.at = {i % 2 * 4.0, 0}, .size = {8, 8}, .tags = foe, .heeds = {}}));
        const BodyId hero = world.spawn({});
        BodyDef def{.at = {9, 0},
                    .size = {2, 2},
                    .tags = world.tag("aura"),
                    .heeds = {},
                    .attached_to = hero};
        world.spawn(def); // over every other foe, who means nothing to it
        def.at.x = 5;
        def.heeds = foe;
        std::vector<BodyId> swords(count);
        for (BodyId& id : swords) id = world.spawn(def);
        world.step();
        for (const BodyId id : swords) {
            ASSERT_EQ(world[id].touched(), foe);
            ASSERT_EQ(world[id].met(), foes);
        }
    }
}

TEST(Crates, ThatAreThrownTheSameWayEachMoveByTheirVelocity) {
    for (const Vec2 way : four_ways) {
        for (const int length : {4, 10, 100}) {
            for (const bool rear_first : {false, true}) {
                PressedRows row(1, length, way);
                for (BodyDef& def : row.defs) def.velocity = way * 120;
                if (rear_first) std::ranges::reverse(row.defs);
                const std::vector<BodyId> ids = row.spawn();
                row.world.step();
                for (const BodyId id : ids) {
                    ASSERT_EQ(row.world[id].moved(), way * 2) << length << ", " << id.slot;
                    ASSERT_EQ(row.world[id].velocity(), way * 120);
                }
            }
        }
    }
}

TEST(Crates, ThatCarryEachOtherAndAreThrownSidewaysStayATower) {
    PressedRows tower(1, 10, {0, 1});
    for (BodyDef& def : tower.defs) {
        def.carries = true;
        def.velocity = {120, 0};
    }
    const std::vector<BodyId> ids = tower.spawn();
    tower.world.step();
    for (const BodyId id : ids) EXPECT_EQ(tower.world[id].moved(), (Vec2{2, 0}));
}

TEST(Crates, ThatJumpOffARisingLiftAddTheirMoveToItsPush) {
    PressedRows column(1, 10, {0, 1});
    for (BodyDef& def : column.defs) def.velocity = {0, -120};
    const std::vector<BodyId> ids = column.spawn();
    World& world = column.world;
    world[world.spawn({.at = {0, 8}, .size = {8, 8}, .tags = world.solid(), .prop = true})].move_to(
        {0, 7});
    world.step();
    for (const BodyId id : ids) EXPECT_EQ(world[id].moved(), (Vec2{0, -3}));
}

TEST(Dropping, ItsWorkIsThatOfTheOneWayBodiesAlone) {
    const auto effort = [](int count) {
        PressedRows floor(count, 1, {0, 1});
        const std::vector<BodyId> ids = floor.spawn();
        World& world = floor.world;
        const Body hero = world[world.spawn({.at = {0, -8}, .size = {8, 8}})];
        for (int i = 0; i < 100; ++i) hero.drop();
        world[ids[0]].set_one_way(true);
        world[ids[0]].set_velocity({});
        const std::int64_t before = world.effort_left();
        hero.drop();
        const std::int64_t spent = before - world.effort_left();
        hero.set_velocity({0, 60});
        world.step();
        EXPECT_EQ(hero.moved().y, 1);
        return spent;
    };
    EXPECT_LT(effort(10'000), 3 * effort(100));
}

} // namespace troupe::test
