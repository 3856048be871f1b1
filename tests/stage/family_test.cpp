#include "stage/cast.hpp"

namespace troupe::test {

using Family = Cast;

TEST_F(Family, AChildKeepsItsOffsetAndIsNotSimulated) {
    stage.world().add_force(Gravity{});
    const Actor parent = add(runner());
    const Actor lantern = add(runner());
    parent.add_child(ctx, lantern, {{6, -2}});
    block({-50, 4, 200, 4});
    block({8, -9, 1, 8});
    parent.steer({1, 0});
    lantern.steer({-1, 0});
    tick(10);
    EXPECT_EQ(lantern.position(), (Vec2{16, -2}));
    EXPECT_EQ(lantern.velocity(), Vec2{});
}

TEST_F(Family, AMirroredChildMeetsThingsOnItsNewSideInTheTickOfTheTurn) {
    const Actor hero = add(runner());
    const Actor sword = box({}, "sword");
    const Actor spark = stage.spawn({.box = Rect{0, 0, 2, 2}});
    sword.add_child(ctx, spark, {{8, 0}, true});
    hero.add_child(ctx, sword, {{4, 0}, true});
    const Actor behind = box({-14, 0}, "enemy");
    const Actor in_front = box({6, 0}, "enemy");
    hero.steer({-1, 0});
    tick();
    EXPECT_TRUE(sword.box().right() == hero.box().x && spark.box().right() == sword.box().x &&
                spark.is(state::face_left));
    EXPECT_EQ((*sword.touching("enemy").begin()).id(), behind.id());
    EXPECT_TRUE(behind.touches("sword") && !in_front.touches("sword"));
}

TEST_F(Family, RemovingAParentRemovesAnyDepthOfChildrenButNotTheDetached) {
    const Actor root = stage.spawn({.at = {5, 5}});
    const Actor freed = stage.spawn({});
    root.add_child(ctx, freed, {{1, 1}});
    Actor last = root;
    for (int i = 0; i < 20'000; ++i) {
        const Actor next = stage.spawn({});
        last.add_child(ctx, next, {{1, 0}});
        last = next;
    }
    root.set_velocity({60, 0});
    tick();
    EXPECT_EQ(last.position().x, 20'006);
    freed.detach();
    root.remove();
    EXPECT_EQ(stage.world().body_count(), 1);
    EXPECT_EQ(freed.position(), (Vec2{7, 6}));
}

TEST_F(Family, ASecondParentAndACycleAreRefused) {
    const Actor a = box({});
    const Actor b = box({});
    a.add_child(ctx, b);
    EXPECT_REFUSED(box({}).add_child(ctx, b), "already has a parent");
    EXPECT_REFUSED(b.add_child(ctx, a), "own ancestor");
    EXPECT_REFUSED(a.add_child(ctx, a), "own ancestor");
}

TEST_F(Family, TheAddChildHookCanChangeTheMount) {
    const Actor stack = box({});
    stack.hooks().add_child = [](Actor self, Context& now, Actor child, Mount) {
        defaults::add_child(self, now, child,
                            {{0, -8.0 * static_cast<double>(self.children().size() + 1)}});
    };
    stack.add_child(ctx, box({}));
    const Actor second = box({});
    stack.add_child(ctx, second);
    EXPECT_EQ(second.position().y, -16);
}

} // namespace troupe::test
