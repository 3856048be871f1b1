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

// Quadratic work would take many minutes.
TEST_F(Family, ALongMirroredChainIsBuiltTurnedDrawnAndRemovedFromEitherEnd) {
    for (const bool from_root : {true, false}) {
        std::vector<Actor> links{add(runner())};
        while (links.size() < 200'000) links.push_back(stage.spawn(links[0].character_id(), {}));
        for (std::size_t i = 1; i < links.size(); ++i) {
            const std::size_t at = from_root ? i : links.size() - i;
            links[at - 1].add_child(ctx, links[at], {{1, 0}, true});
        }
        EXPECT_EQ(links.back().position().x, 199'999);
        links[0].steer({-1, 0});
        tick();
        stage.camera().look_at(links.back().position());
        EXPECT_EQ(links.back().position().x, -200'000);
        EXPECT_EQ(find_color(drawn(), white).x, 16);
        if (!from_root) std::ranges::reverse(links);
        for (const Actor link : links) link.remove();
        EXPECT_EQ(stage.world().body_count(), 0);
        stage = Stage();
    }
}

TEST_F(Family, ARiderAndItsMirroredChildAreDrawnStillOnASlowLiftUnderAnyCamera) {
    for (const bool follows : {false, true}) {
        stage = Stage();
        stage.world().add_force(Gravity{});
        const Actor lift = block({4, 12, 16, 2});
        lift.set_carries(true);
        lift.wear(picture_of("r"));
        const Actor hero = box({8.3, 4});
        hero.wear(picture_of("g"));
        const Actor lantern = stage.spawn({.picture = picture_of("b")});
        hero.add_child(ctx, lantern, {{9.4, 1.5}, true});
        hero.face(state::face_left);
        if (follows) stage.camera().follow(hero.id());
        tick(2);
        const auto layout = [&](double slice) {
            const Image frame = drawn(slice);
            const Point base = find_color(frame, red).corner();
            return std::pair(find_color(frame, green).moved(-base),
                             find_color(frame, blue).moved(-base));
        };
        const auto at_rest = layout(1);
        ASSERT_FALSE(at_rest.first.empty() || at_rest.second.empty());
        for (int i = 0; i < 25; ++i) {
            lift.move_to(lift.position() + Vec2{0.37, i < 10 ? 0 : -0.21});
            tick();
            for (const double slice : {0.0, 0.3, 0.7, 1.0})
                ASSERT_EQ(layout(slice), at_rest) << i << " " << slice;
        }
    }
}

} // namespace troupe::test
