// Rows of crates that are pushed again and again in one step, and drops among many bodies.
#include "support/expect.hpp"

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

std::int64_t effort_of_a_step(World& world) {
    world.step();
    const std::int64_t before = world.effort_left();
    world.step();
    return before - world.effort_left();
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

bool end_alike(BodyView one, BodyView other) {
    return one.box() == other.box() && one.velocity() == other.velocity() &&
           one.sides() == other.sides() && one.met() == other.met() &&
           hash_of(one.contacts()) == hash_of(other.contacts());
}

} // namespace

TEST(Chains, TheWorkOfAFallWhoseSpeedsRiseUpwardGrowsAsThePileDoes) {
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

TEST(Chains, SoDoesThatOfCarriersWithContactsInWaterAboveASlope) {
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

TEST(Chains, ACrateIsToldOfEachNeighbourOnceAndStopsWithTheRow) {
    PressedRows row(1, 50, {1, 0});
    for (BodyDef& def : row.defs) def.contacts = true;
    const std::vector<BodyId> ids = row.spawn();
    row.world.spawn({.at = {10, 0}, .size = {8, 8}, .tags = row.world.solid(), .prop = true});
    row.world.step();
    for (const BodyId id : ids) EXPECT_EQ(row.world[id].moved(), (Vec2{2, 0}));
    EXPECT_EQ(row.world[ids[10]].met(), (std::vector{ids[9], ids[11]}));
    EXPECT_EQ(row.world[ids[10]].contacts().size(), 2);
}

// A carrier is never in a level chain, and with nothing on it is only a crate.
TEST(Chains, ARowEndsAsIfEachPushHadMovedAllOfIt) {
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        PressedRows chained(1, 40, {seed % 2 == 0 ? 1.0 : -1.0, 0});
        const Tags ghost = chained.world.tag("ghost");
        for (BodyDef& def : chained.defs) def.contacts = random.chance(0.5);
        for (int i = 0; i < 6; ++i) {
            chained.defs.insert(chained.defs.begin() + random.between(0, 40),
                                {.at = {random.real(-320, 320), random.real(-12, 12)},
                                 .size = {random.real(1, 20), 4},
                                 .velocity = {random.real(-200, 200), random.real(-200, 200)},
                                 .tags = ghost,
                                 .solid = Tags{},
                                 .contacts = true});
        }
        PressedRows plain = chained;
        for (BodyDef& def : plain.defs) def.carries = def.pushable;
        const std::vector<BodyId> ids = chained.spawn();
        plain.spawn();
        for (int step = 0; step < 8; ++step) {
            chained.world.step();
            plain.world.step();
            for (const BodyId id : ids) {
                ASSERT_TRUE(end_alike(chained.world[id], plain.world[id]))
                    << "seed " << seed << ", slot " << id.slot;
            }
        }
    }
}

// Nobody inside a solid cell is in a chain, and a one-way cell stops nobody who is inside it.
TEST(Chains, APileEndsAsIfEachPushAndRideHadMovedAllOfIt) {
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        PressedRows chained(1, 50, {0, 1});
        flood_above_slope(chained.world, 60);
        for (BodyDef& def : chained.defs) {
            def.carries = seed % 4 > 0 || random.chance(0.9);
            def.contacts = random.chance(0.5);
            def.at.x = random.between(0, 3);
        }
        // Each stands on the pile, on its ledge or on nothing, or flies through it.
        for (int i = 0; i < seed % 5; ++i) {
            const double level = -8.0 * random.between(0, 55) - 4;
            BodyDef def{.at = {random.real(-4, 10), level}, .size = {2, 4}, .contacts = true};
            if (random.chance(0.5)) def.velocity = {random.real(-200, 200), random.real(0, 200)};
            if (random.chance(0.3)) def.solid = Tags{};
            chained.defs.insert(chained.defs.begin() + random.between(0, 50), def);
        }
        PressedRows plain = chained;
        plain.world.set_solid(plain.world.tags({"wall", "water"}));
        const std::vector<BodyId> ids = chained.spawn();
        plain.spawn();
        for (int step = 0; step < 4; ++step) {
            chained.world.step();
            plain.world.step();
            for (const BodyId id : ids) {
                ASSERT_TRUE(end_alike(chained.world[id], plain.world[id]))
                    << "seed " << seed << ", slot " << id.slot;
            }
        }
    }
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
