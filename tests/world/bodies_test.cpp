#include "support/expect.hpp"

#include <troupe/world/world.hpp>

#include <cmath>

namespace troupe::test {
namespace {

struct Bodies : testing::Test {
    World world;
    Tags wall = world.tag("wall");
    Tags coin = world.tag("coin");

    Bodies() { world.set_solid(wall); }
    Body add(BodyDef def) {
        if (def.size == Vec2{}) def.size = {8, 8};
        return world[world.spawn(def)];
    }
};

} // namespace

TEST_F(Bodies, TakeTheLowestFreeSlotAndAStaleIdNamesNobody) {
    std::vector<BodyId> ids;
    ids.reserve(5000);
    for (int i = 0; i < 5000; ++i) ids.push_back(add({}).id());
    for (const int slot : {4999, 70, 4097}) world.remove(ids[slot]);
    for (const unsigned slot : {70, 4097, 4999, 5000}) EXPECT_EQ(add({}).id().slot, slot);
    EXPECT_FALSE(world.find(ids[70]));
    EXPECT_FALSE(world.find({}));
    EXPECT_REFUSED(world[ids[70]], "has been removed");
    EXPECT_REFUSED(world[BodyId{}], "names nobody");
    world.remove(ids[70]);
    EXPECT_EQ(world.body_count(), 5001);
}

TEST_F(Bodies, AViewDoesNotAnswerForTheSlotsNextBody) {
    const Body first = add({});
    world.remove(first.id());
    add({});
    EXPECT_REFUSED(first.position(), "has been removed");
}

TEST_F(Bodies, ASlotWhoseGenerationsRunOutIsNotUsedAgain) {
    // Ages the slot, which would otherwise take two billion spawns.
    constexpr std::uint32_t old = 0xfffffffd;
    const Body body = add({});
    world.add_force([](Subjects bodies, double) {
        std::bit_cast<detail::Bodies*>(bodies)->status[0].generation = old;
    });
    world.step();
    EXPECT_FALSE(world.contains(body.id()));
    world.remove({0, old});
    EXPECT_EQ(add({}).id().slot, 1);
}

TEST_F(Bodies, AllOfADefinitionCanBeReadAndChanged) {
    const Body body = add({.at = {1, 2}});
    body.set_box({1, 1, 3, 4});
    body.set_velocity({5, 6});
    body.set_thrust({7, 8});
    body.set_mass(9);
    body.set_gravity_scale(-1);
    body.set_tags(coin);
    body.set_solid(Tags{});
    body.set_heeds(wall);
    body.set_confines(Rect{0, 0, 50, 60});
    for (const auto set : {&Body::set_prop, &Body::set_one_way, &Body::set_carries,
                           &Body::set_pushable, &Body::set_frozen, &Body::set_contacts}) {
        (body.*set)(true);
    }
    const BodyDef twin = add(body.def()).def();
    EXPECT_EQ(twin.at, (Vec2{1, 2}));
    EXPECT_EQ(body.box(), (Rect{2, 3, 3, 4}));
    EXPECT_THAT((std::array{twin.offset, twin.size, twin.velocity, twin.thrust}),
                ElementsAre(Vec2{1, 1}, Vec2{3, 4}, Vec2{5, 6}, Vec2{7, 8}));
    EXPECT_TRUE(twin.mass == 9 && twin.gravity_scale == -1 && twin.tags == coin &&
                twin.solid == Tags{} && twin.heeds == wall);
    EXPECT_EQ(twin.confines, (Rect{0, 0, 50, 60}));
    EXPECT_TRUE(twin.prop && twin.one_way && twin.carries && twin.pushable && twin.frozen &&
                twin.contacts);
}

TEST_F(Bodies, ABadValueIsRefusedAndChangesNothing) {
    const Body body = add({});
    const std::uint64_t before = hash_of(world);
    const double nan = std::nan("");
    EXPECT_REFUSED(world.spawn({.at = {250'001, 0}}), "spawn: a position");
    EXPECT_REFUSED(world.spawn({.size = {-1, 1}}), "spawn: a size");
    EXPECT_REFUSED(world.spawn({.mass = 0}), "spawn: a mass");
    EXPECT_REFUSED(body.teleport({nan, 0}), "teleport: a position");
    EXPECT_REFUSED(body.set_velocity({0, HUGE_VAL}), "set_velocity: a speed");
    EXPECT_REFUSED(body.set_thrust({nan, 0}), "set_thrust: a speed");
    EXPECT_REFUSED(body.set_box({0, 0, 600'000, 1}), "set_box: a box");
    EXPECT_REFUSED(body.set_confines(Rect{0, 0, nan, 1}), "set_confines");
    EXPECT_REFUSED(body.move_to({1, 1}), "only a prop");
    EXPECT_REFUSED(world.step(0), "dt");
    EXPECT_REFUSED(world.add_force(Gravity{{nan, 0}}), "Gravity");
    EXPECT_REFUSED(world.set_cell({0, 0}, {}), "outside the grid");
    EXPECT_REFUSED(world.cell_kind({.tags = wall, .box = {{0, 0, 4, 16}}, .slope = {{0, 8}}}),
                   "45 degrees");
    EXPECT_EQ(hash_of(world), before);
}

TEST_F(Bodies, AreHeldAtTheEdgeOfTheWorld) {
    const Body body = add({.velocity = {1e8, -1e8}, .thrust = {1e8, 0}});
    const Body giant = add({.at = {-250'000, 0}, .size = {500'000, 8}, .velocity = {1e8, 0}});
    world.step(1000);
    EXPECT_EQ(body.position(), (Vec2{250'000, -250'000}));
    EXPECT_EQ(body.sides(), (Sides{.right = true, .above = true}));
    EXPECT_EQ(giant.box().right(), max_edge);
}

TEST_F(Bodies, FollowTheWorldsSolidSetAsItChanges) {
    add({.at = {8, 0}, .tags = coin, .prop = true});
    const Body body = add({.thrust = {60, 0}});
    world.set_solid(coin);
    world.step();
    EXPECT_EQ(body.position().x, 0);
}

TEST_F(Bodies, AFrozenOneIsMetAndPushedButDoesNotMoveItself) {
    world.add_force(Gravity{});
    const Body statue = add({.at = {9, 0}, .velocity = {-60, 0}, .tags = coin, .frozen = true});
    const Body ram = add({.thrust = {120, 0}, .gravity_scale = 0, .tags = wall});
    world.step();
    EXPECT_EQ(statue.position(), (Vec2{10, 0}));
    EXPECT_EQ(statue.velocity(), (Vec2{-60, 0}));
    EXPECT_EQ(ram.touched(), coin);
}

TEST_F(Bodies, AnAttachedOneIsMetOnlyWhereItEndsTheStep) {
    const Body hand = add({.velocity = {6000, 0}});
    const Body sword =
        add({.at = {0, 20}, .velocity = {0, 999}, .tags = wall, .attached_to = hand.id()});
    const Body tip = add({.at = {0, 20}, .attached_to = sword.id()});
    const Body passed = add({.at = {50, 20}, .tags = coin});
    const Body reached = add({.at = {104, 20}, .tags = coin});
    world.step();
    EXPECT_EQ(tip.position(), (Vec2{100, 40}));
    EXPECT_THAT(sword.met(), ElementsAre(reached.id()));
    EXPECT_TRUE(reached.touched() == wall && !reached.crushed() && !passed.touched());

    EXPECT_REFUSED(hand.attach(tip.id(), {}), "own ancestor");
    EXPECT_REFUSED(tip.attach(hand.id(), {}), "already has a parent");
    hand.teleport({0, 0});
    EXPECT_EQ(tip.position(), (Vec2{0, 40}));
    world.remove(sword.id());
    EXPECT_FALSE(tip.parent());
}

TEST_F(Bodies, ContactsBeginLastAndEndOnce) {
    const Body plate = add({.contacts = true});
    const Body crate = add({.at = {0, -10}, .velocity = {0, 180}, .tags = coin});
    world.step();
    ASSERT_EQ(plate.contacts().size(), 1);
    const Contact first = plate.contacts()[0];
    EXPECT_TRUE(first.other == crate.id() && first.began && !first.blocked && !first.ended);
    EXPECT_EQ(first.normal, (Vec2{0, 1}));
    EXPECT_EQ(first.depth, 1);
    world.step();
    EXPECT_FALSE(plate.contacts()[0].began);
    EXPECT_THAT(crate.contacts(), IsEmpty());
    world.remove(crate.id());
    world.step();
    ASSERT_EQ(plate.contacts().size(), 1);
    EXPECT_TRUE(plate.contacts()[0].ended && plate.contacts()[0].other == first.other);
    world.step();
    EXPECT_THAT(plate.contacts(), IsEmpty());
}

TEST_F(Bodies, AStopOnTwoCellsIsTwoContactsAndOneBounce) {
    world.set_grid({.cells = {0, 1, 2, 1}, .tile = {8, 8}});
    for (const int x : {0, 1}) world.set_cell({x, 1}, world.cell_kind({.tags = wall}));
    const Body ball = add({.at = {4, -1}, .velocity = {0, 180}, .contacts = true});
    world.step();
    ASSERT_EQ(ball.contacts().size(), 2);
    for (const Contact& contact : ball.contacts()) {
        EXPECT_TRUE(contact.blocked && contact.cell->y == 1 && contact.speed_lost == 180 &&
                    contact.depth == 2);
        ball.bounce(contact, 0.5);
    }
    EXPECT_EQ(ball.velocity(), (Vec2{0, -90}));
}

TEST_F(Bodies, MeetingsComeInTheOrderOfTheWay) {
    const Body far = add({.at = {60, 0}, .tags = coin});
    const Body near = add({.at = {30, 0}, .tags = coin});
    const Body here = add({.tags = coin});
    const Body shot = add({.velocity = {6000, 0}, .contacts = true});
    world.step();
    EXPECT_THAT(shot.met(), ElementsAre(here.id(), near.id(), far.id()));
    EXPECT_EQ(shot.contacts()[1].other, near.id());
}

TEST_F(Bodies, ASlowDiagonalIsDrawnAsACleanStaircase) {
    for (const Vec2 velocity : {Vec2{42, 42}, {-25, 25}, {50, -20}, {-7, -31}}) {
        const Body body = add({.at = {0.3, 0.9}, .velocity = velocity});
        const bool x_leads = std::abs(velocity.x) >= std::abs(velocity.y);
        for (int i = 0; i < 600; ++i) {
            const Point before = body.pixel();
            world.step();
            const Point step = body.pixel() - before;
            ASSERT_EQ(body.pixel(0), before);
            ASSERT_TRUE(step.x * velocity.x >= 0 && step.y * velocity.y >= 0);
            ASSERT_TRUE(i < 10 || step == Point{} || (x_leads ? step.x : step.y) != 0)
                << velocity << i;
        }
        body.teleport({7.4, 7.6});
        EXPECT_EQ(body.pixel(0), (Point{7, 8}));
    }
}

TEST_F(Bodies, AGamesOwnForceRunsInOrderAndCopiesWithTheWorld) {
    struct Magnet {
        Tags pulls;
        double strength = 60;
        void operator()(Subjects bodies, double dt) const {
            bodies.for_each([&](Subject body) {
                if (body.tags().any(pulls))
                    body.set_velocity(body.velocity() -
                                      body.position() * (strength * dt / body.mass()));
            });
        }
    };
    const auto magnet = world.add_force(Magnet{coin});
    const auto drag = world.add_force(Drag{30});
    const Body iron = add({.at = {40, 0}, .mass = 2, .tags = coin});
    World copy = world;
    copy.force(magnet).strength = 120;
    copy.remove_force(drag);
    world.step();
    copy.step();
    EXPECT_EQ(iron.velocity().x, -15);
    EXPECT_EQ(copy[iron.id()].velocity().x, -40);
    EXPECT_REFUSED(copy.force(drag), "names no force");
}

TEST_F(Bodies, AGustingWindStaysWithinItsRange) {
    world.add_force(Wind{.velocity = {100, 0}, .exposure = 1e6, .gust = 40, .gust_time = 0.1});
    const Body leaf = add({.velocity = {0, 5}});
    std::vector<double> speeds;
    for (int i = 0; i < 600; ++i) {
        world.step();
        speeds.push_back(leaf.velocity().x);
    }
    EXPECT_NEAR(std::ranges::min(speeds), 62, 2);
    EXPECT_NEAR(std::ranges::max(speeds), 138, 2);
    EXPECT_EQ(leaf.velocity().y, 5);
}

TEST_F(Bodies, ANameInACellTakesABitOnlyWhenSomethingUsesIt) {
    world.set_grid({.cells = {0, 0, 1, 1}});
    world.set_cell({0, 0}, world.cell_kind({.names = {"lava", "hot"}}));
    EXPECT_FALSE(world.find_tag("lava"));
    EXPECT_FALSE(world.cell_tags({0, 0}));
    const World before = world;
    const Tags lava = world.tag("lava");
    EXPECT_EQ(world.cell_tags({0, 0}), lava);
    EXPECT_FALSE(before.cell_tags({0, 0}));
}

TEST_F(Bodies, CanAskWhatIsAroundThem) {
    world.set_grid({.cells = {0, 0, 4, 1}, .tile = {8, 8}});
    world.set_cell({2, 0}, world.cell_kind({.tags = wall, .slope = {{0, 8}}}));
    const Body floor = add({.at = {0, 8}, .size = {64, 8}, .tags = wall, .prop = true});
    const Body body = add({.at = {8, 0}, .confines = {{8, -50, 99, 99}}});
    EXPECT_TRUE(body.would_stop(Side::below) && body.would_stop(Side::left));
    EXPECT_FALSE(body.would_stop(Side::right) || body.would_stop(Side::above));
    EXPECT_EQ(body.ground(), floor.id());
    EXPECT_TRUE(body.fits({1, -1}) && !body.fits({2, -1}));

    const auto hit = world.cast_ray({20, -10}, {20, 30}, wall);
    ASSERT_TRUE(hit && hit->cell == (Point{2, 0}));
    EXPECT_NEAR(hit->at.y, 4, 1e-9);
    EXPECT_NEAR(hit->normal.x, -std::sqrt(0.5), 1e-9);
    EXPECT_THAT(world.cells_near({{17, 1}, 4}), IsEmpty());
    EXPECT_THAT(world.cells_near({{17, 1}, 4.5}), ElementsAre(Point{2, 0}));
    EXPECT_THAT(world.cells_at({23, 7}), ElementsAre(Point{2, 0}));
}

TEST_F(Bodies, ALiftRaisesATallStackOfCratesWithNoRecursion) {
    world.add_force(Gravity{});
    std::vector<BodyId> crates;
    for (int i = 10'000; i > 0; --i)
        crates.push_back(add({.at = {0, -8.0 * i}, .tags = wall, .pushable = true}).id());
    add({.thrust = {0, -60}, .gravity_scale = 0, .tags = wall, .solid = Tags{}});
    for (int i = 0; i < 3; ++i) world.step();
    EXPECT_EQ(world[crates[0]].position().y, -80'003);
    EXPECT_FALSE(world[crates[0]].crushed() || world[crates.back()].crushed());
}

TEST(Confines, EachEdgeIsAContactToBounceOff) {
    World world;
    const BodyId ball = world.spawn({.at = {5, 5},
                                     .size = {4, 4},
                                     .velocity = {120, 120},
                                     .confines = Rect{0, 0, 10, 10},
                                     .contacts = true});
    world.step();
    ASSERT_EQ(world[ball].contacts().size(), 2);
    for (const Contact& contact : world[ball].contacts()) {
        EXPECT_TRUE(contact.blocked && contact.began && !contact.other && !contact.cell);
        world[ball].bounce(contact);
    }
    EXPECT_EQ(world[ball].velocity(), (Vec2{-120, -120}));
}

} // namespace troupe::test
