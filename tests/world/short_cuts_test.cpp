#include <troupe/world/world.hpp>

#include <gtest/gtest.h>

namespace troupe::test {
namespace {

// Hills of every steepness, with a step here and there, and things in the air above them.
World rough_country(Random& random) {
    World world;
    const Tags wall = world.tag("wall");
    const Tags ice = world.tag("ice");
    const Tags water = world.tag("water");
    world.set_solid(wall | ice);
    world.add_force(Gravity{});
    const int side = random.between(6, 18);
    const double size = side;
    world.set_grid({.cells = {0, 0, 24, 8}, .tile = {side, side}});
    const std::vector<CellPart> things{{.tags = water},
                                       {.tags = wall},
                                       {.tags = wall, .one_way = true},
                                       {.tags = ice, .box = Rect{0, size / 2, size, size / 2}},
                                       {.tags = wall, .box = Rect{0, size, size, 0}},
                                       {.tags = wall, .box = Rect{0, 0, 0, size}}};
    const double clutter = random.real(0, 0.1);
    for (int x = 0, level = 8; x < 24; ++x) { // levels are in quarters of a cell
        if (random.chance(0.1)) level = random.between(4, 16);
        const int row = (level - random.between(0, 1)) / 4;
        const int next = random.between(std::max(4 * row, 1), 4 * row + 4);
        for (int y = 0; y < 8; ++y) {
            if (y > 7 - row) world.set_cell({x, y}, world.cell_kind({.tags = wall}));
            if (y < 7 - row && random.chance(clutter))
                world.set_cell({x, y}, world.cell_kind(things[random.between(0, 5)]));
        }
        const Slope slope{(level - 4 * row) * size / 4, (next - 4 * row) * size / 4};
        world.set_cell({x, 7 - row},
                       world.cell_kind({.tags = random.chance(0.1) ? ice : wall, .slope = slope}));
        level = std::min(next, 24);
    }
    return world;
}

// One of the changes that end what a body remembers of the ground.
void disturb(World& world, BodyId id, Random random) {
    const Body body = world[id];
    const Point near =
        world.cell_of(body.box().center()) + Point{random.between(-1, 1), random.between(-1, 1)};
    const Point cell{std::clamp(near.x, 0, 23), std::clamp(near.y, 0, 7)};
    switch (random.between(0, 7)) {
    case 0: return world.set_cell(cell, {});
    case 1: return world.set_cell(cell, world.cell({random.between(0, 23), random.between(3, 7)}));
    case 2: return body.teleport(body.position() - Vec2{0, random.real(0, 2)});
    case 3: return body.set_box({0, 0, body.box().width + 1, body.box().height});
    case 4: return body.set_contacts(!body.def().contacts);
    case 5: return body.set_gravity_scale(body.gravity_scale() == 0 ? 1 : 0);
    case 6: return body.drop();
    default:
        return world.set_solid(world.solid() == world.tag("wall") ? world.tags({"wall", "ice"})
                                                                  : world.tag("wall"));
    }
}

// A carrier always moves by the full rules, and these have nobody to carry.
TEST(ShortCuts, GiveWhatTheFullRulesGive) {
    int slope_steps = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        Random random(seed);
        World quick = rough_country(random);
        const Tags walker = quick.tag("walker");
        World thorough = quick;
        std::vector<double> speeds;
        for (int i = 0; i < 12; ++i) {
            BodyDef def{.at = {random.real(0, 24.0 * quick.grid().tile.width), 0},
                        .size = {1.0 * random.between(3, 24), 1.0 * random.between(3, 16)},
                        .tags = walker,
                        .contacts = seed % 3 == 0};
            if (seed % 2 == 0) def.heeds = quick.tag("water");
            if (i == 0) def.confines = Rect{def.at.x - 20, 0, 60, 70};
            quick.spawn(def);
            def.carries = true;
            thorough.spawn(def);
            speeds.push_back(i % 2 == 0 ? 60 : random.real(-200, 200));
        }
        for (int step = 0; step < 120; ++step) {
            for (const BodyId id : quick.bodies()) {
                if (random.chance(0.02)) speeds[id.slot] *= -1;
                const bool jumps = random.chance(0.01);
                const bool disturbed = seed % 5 > 2 && random.chance(0.02);
                for (World* world : {&quick, &thorough}) {
                    (*world)[id].set_thrust({speeds[id.slot], 0});
                    if (jumps) (*world)[id].set_velocity({0, -150});
                    if (disturbed) disturb(*world, id, random);
                }
            }
            quick.step();
            thorough.step();
            for (const BodyId id : quick.bodies()) {
                const auto told = [&](const World& world) {
                    const BodyView body = world[id];
                    Hasher hasher;
                    hasher.add(body.box(), body.velocity(), body.thrust(), body.sides(),
                               body.touched(), body.met());
                    for (const Contact& contact : body.contacts()) hasher.add(contact);
                    return hasher.value();
                };
                ASSERT_EQ(told(quick), told(thorough))
                    << "seed " << seed << ", step " << step << ", slot " << id.slot;
                slope_steps += quick[id].sides().below && quick[id].moved().y < 0 ? 1 : 0;
            }
        }
    }
    EXPECT_GT(slope_steps, 1000);
}

TEST(ShortCuts, ABodyFallsWhenItsFloorOrTheWholeGridGoes) {
    for (const bool whole_grid : {false, true}) {
        World world;
        world.set_solid(world.tag("wall"));
        world.add_force(Gravity{});
        const auto lay_floor = [&](Point cell) {
            world.set_grid({.cells = {0, 0, 4, 2}});
            world.set_cell(cell, world.cell_kind({.tags = world.solid()}));
        };
        lay_floor({0, 1});
        const BodyId id = world.spawn({.at = {4, 8}, .size = {8, 8}});
        for (int i = 0; i < 3; ++i) world.step();
        ASSERT_TRUE(world[id].sides().below);
        whole_grid ? lay_floor({3, 1}) : world.set_cell({0, 1}, {});
        world.step();
        EXPECT_EQ(world[id].moved().y, 0.25);
    }
}

TEST(Contacts, ABodyInAPileHasOneForEachOtherAndANewBodyInItsSlotHasNone) {
    World world;
    const BodyDef def{.size = {8, 8}, .tags = world.tag("sheep"), .contacts = true};
    const BodyId first = world.spawn(def);
    std::vector<BodyId> others(100);
    for (BodyId& id : others) id = world.spawn(def);
    world.step();
    world.remove(others[40]);
    const BodyId newcomer = world.spawn(def);
    EXPECT_TRUE(world[newcomer].contacts().empty());
    world.step();

    const auto contacts = world[first].contacts();
    ASSERT_EQ(contacts.size(), 101U);
    for (const Contact& contact : contacts) {
        EXPECT_EQ(contact.began, contact.other == newcomer);
        EXPECT_EQ(contact.ended, contact.other == others[40]);
    }
    EXPECT_TRUE(contacts.back().ended);
    for (const Contact& contact : world[newcomer].contacts()) EXPECT_TRUE(contact.began);
}

TEST(ShortCuts, FindTheRightCellAtTheFarEndOfTheWidestGrid) {
    for (const int side : {1, 3, 7, 13, 255, 1001}) {
        World world;
        const Tags wall = world.tag("wall");
        const int half = 510'000 / side;
        world.set_solid(wall);
        world.set_grid({.cells = {-half, 0, 2 * half, 1}, .tile = {side, 8}});
        for (int x = 249'000 / side - 50; x < 249'000 / side; x += 5) {
            world.set_cell({x, 0}, world.cell_kind({.tags = wall}));
            for (const double at : {-0.25, 0.0, side - 0.25, 1.0 * side}) {
                const BodyId id =
                    world.spawn({.at = {x * side + at, -1}, .size = {0.25, 1}, .velocity = {0, 6}});
                world.step();
                EXPECT_EQ(world[id].sides().below, at >= 0 && at < side) << side << " " << x;
            }
        }
    }
}

} // namespace
} // namespace troupe::test
