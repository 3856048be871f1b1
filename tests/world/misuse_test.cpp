// What a game may do to a world while it holds views of it, or from inside a force.
#include "support/expect.hpp"

#include <troupe/world/world.hpp>

#include <functional>

namespace troupe::test {
namespace {

using Meddler = std::function<void(Subjects, double)>;

std::vector<BodyId> loose_links(World& world, int count) {
    std::vector<BodyId> links(static_cast<std::size_t>(count));
    for (BodyId& link : links) link = world.spawn({.size = {1, 1}});
    return links;
}

} // namespace

TEST(WorldValue, AViewStaysWithItsWorldThroughAssignmentsMovesAndSwaps) {
    World world;
    const Body body = world[world.spawn({.at = {1, 2}})];
    const World saved = world;
    world = World();
    EXPECT_REFUSED(body.position(), "has been removed");
    world = saved;
    EXPECT_EQ(body.position(), (Vec2{1, 2}));
    {
        World other;
        other.spawn({.at = {3, 4}});
        std::swap(world, other);
    }
    EXPECT_EQ(body.position(), (Vec2{3, 4}));
    EXPECT_EQ(World(std::move(world)).body_count(), 1);
    EXPECT_REFUSED(body.set_velocity({}), "has been removed");
}

TEST(WorldValue, OneThatWasMovedFromIsAsGoodAsNew) {
    World world;
    world.spawn({.tags = world.tag("a")});
    world.add_force(Gravity{});
    World taker;
    taker = std::move(world);
    // NOLINTBEGIN(*-use-after-move,*.Move)
    EXPECT_EQ(hash_of(world), hash_of(World()));
    world.spawn({});
    world.step();
    // NOLINTEND(*-use-after-move,*.Move)
    EXPECT_NE(taker.find_force<Gravity>(), nullptr);
}

TEST(WorldValue, ContactsCanBeWalkedWhileItIsReplaced) {
    World world;
    for (int i = 0; i < 3; ++i) world.spawn({.size = {4, 4}, .tags = world.tag("a")});
    const BodyId id = world.spawn({.size = {4, 4}, .contacts = true});
    world.step();
    std::vector<std::uint32_t> slots;
    for (const Contact& contact : world[id].contacts()) {
        world = World();
        slots.push_back(contact.other.slot);
    }
    EXPECT_THAT(slots, ElementsAre(0, 1, 2));
}

TEST(WorldForce, CanAddForcesRemoveItselfAndSpawn) {
    World world;
    const BodyId id = world.spawn({});
    ForceId<Meddler> self;
    self = world.add_force(Meddler([&, count = 100](Subjects bodies, double) {
        world.remove_force(self);
        for (int i = 0; i < count; ++i) world.add_force(Gravity{.pull = {0, 60}});
        bodies.for_each([&](Subject) {
            for (int i = 0; i < count; ++i) world.spawn({});
        });
    }));
    world.step();
    EXPECT_EQ(world[id].velocity().y, 0);
    world.step();
    EXPECT_TRUE(world[id].velocity().y == 100 && world.body_count() == 101);
    EXPECT_REFUSED(world.force(self), "names no force");
}

TEST(WorldForce, CannotStepReplaceOrDestroyItsWorld) {
    auto world = std::make_unique<World>();
    world->spawn({});
    world->spawn({});
    std::function<void()> deed;
    world->add_force(
        Meddler([&](Subjects bodies, double) { bodies.for_each([&](Subject) { deed(); }); }));
    deed = [&] { world->step(); };
    EXPECT_REFUSED(world->step(), "step a copy");
    deed = [&] { *world = World(); };
    EXPECT_REFUSED(world->step(), "cannot be replaced");
    deed = [&] { EXPECT_EQ(World(std::move(*world)).body_count(), 2); };
    world->step();
    deed = [&] { world.reset(); };
    EXPECT_REFUSED(world->step(), "was destroyed");
}

TEST(WorldQuery, AllTagsFindABodyWithNoneInEveryQuery) {
    World world;
    const BodyId id = world.spawn({.size = {4, 4}});
    EXPECT_THAT(world.bodies(Tags::all()), ElementsAre(id));
    EXPECT_THAT(world.bodies_in({0, 0, 9, 9}, Tags::all()), ElementsAre(id));
    EXPECT_THAT(world.bodies(world.tag("a")), IsEmpty());
}

// Quadratic work would take these two many minutes.
TEST(WorldChain, GrowsFromItsTipTowardItsRoot) {
    World world;
    const auto links = loose_links(world, 200'000);
    for (std::size_t i = links.size() - 1; i > 0; --i) world[links[i]].attach(links[i - 1], {1, 0});
    EXPECT_THAT(world.bodies_at({199'999.5, 0.5}), ElementsAre(links.back()));
    EXPECT_REFUSED(world[links[0]].attach(links.back(), {}), "own ancestor");
    for (const BodyId link : links) world.remove(link);
    EXPECT_EQ(world.body_count(), 0);
}

TEST(WorldChain, GrowsInPairs) {
    World world;
    const auto links = loose_links(world, 200'000);
    for (std::size_t i = 0; i < links.size(); i += 2) {
        world[links[i + 1]].attach(links[i], {1, 0});
        if (i > 0) world[links[i]].attach(links[i - 1], {1, 0});
        ASSERT_EQ(world[links[i + 1]].position().x, i + 1);
    }
}

TEST(WorldChain, EachChildIsAtItsOffsetWheneverItIsRead) {
    Random random(7);
    for (int round = 0; round < 200; ++round) {
        World world;
        const auto links = loose_links(world, 12);
        const auto any = [&] { return world[links[static_cast<std::size_t>(random.real(0, 12))]]; };
        for (int i = 0; i < 60; ++i) {
            const Body body = any();
            const Vec2 offset = to_vec(rounded(Vec2{random.real(-9, 9), random.real(-9, 9)}));
            if (random.chance(0.1)) {
                const Vec2 was = World(world)[body.id()].position();
                body.detach();
                ASSERT_EQ(body.position(), was);
            } else if (random.chance(0.1) && body.parent()) {
                ASSERT_EQ(body.position(), world[body.parent()].position() + body.def().at);
            } else {
                error_of([&] { body.attach(body.parent() ? body.parent() : any().id(), offset); });
            }
        }
    }
}

} // namespace troupe::test
