// Motion, facing and animation.
#include "stage/cast.hpp"

#include <troupe/core/trig.hpp>

namespace troupe::test {
namespace {

struct Motion : Cast {
    std::vector<int> frames_of(Actor actor, int count, int ticks_each = 3) {
        std::vector<int> frames;
        tick();
        for (int i = 0; i < count; ++i, tick(ticks_each)) frames.push_back(actor.frame());
        return frames;
    }
    Actor playing(AnimationRule rule) {
        return add({.sprite = test_sprite(), .animations = {std::move(rule)}});
    }
};

} // namespace

TEST_F(Motion, HasFourPartsSoAFallOutrunsTopSpeedAndAWalkDoesNot) {
    stage.world().add_force(Gravity{});
    const Actor actor = add({.tuning = {.speed = {60, 60}, .acceleration = {600, 0}}});
    actor.steer({1, 0});
    tick(2);
    EXPECT_EQ(actor.acceleration(), (Vec3{600, 0, 0}));
    EXPECT_TRUE(actor.thrust() == (Vec2{20, 0}) && actor.velocity() == (Vec2{0, 30}) &&
                actor.total_velocity() == (Vec2{20, 30}));
    tick(60);
    EXPECT_EQ(actor.total_velocity(), (Vec2{60, 240}));
}

TEST_F(Motion, DiagonalsAreNoFasterEvenWhileTurning) {
    const Actor actor =
        add({.tuning = {.speed = {60, 60}, .acceleration = {600, 600}, .deceleration = {30, 30}}});
    for (const Vec2 way : {Vec2{1, 0}, {1, 1}, {0, 1}, {-1, 0}}) {
        actor.steer(way);
        for (int i = 0; i < 20; ++i) {
            tick();
            ASSERT_LE(length(actor.thrust()), 60.001);
        }
        EXPECT_NEAR(length(actor.thrust()), 60, 0.001);
    }
}

TEST_F(Motion, WithNoBitOrOppositeBitsThrustStopsDeadUnlessThereIsADeceleration) {
    const Actor abrupt = add(runner());
    const Actor icy = add({.tuning = {.speed = {60, 0}, .deceleration = {600, 0}}});
    for (const Actor actor : {abrupt, icy}) actor.set(state::moving_right);
    tick();
    abrupt.set(state::moving_left);
    icy.steer({});
    tick();
    EXPECT_TRUE(abrupt.thrust().x == 0 && icy.thrust().x == 50);
}

TEST_F(Motion, ZHasItsOwnGravityAndGroundAndLiftsThePicture) {
    const Actor actor = add(runner(), {0, 10});
    actor.set_z_velocity(135);
    tick(2);
    EXPECT_TRUE(actor.z() == 3.75 && actor.is(state::airborne | state::rising) &&
                actor.position().y == 10);
    EXPECT_EQ(find_color(drawn(), red).y, 6);
    tick(20);
    EXPECT_TRUE(actor.z() == 0 && actor.z_velocity() == 0 && !actor.is(state::airborne));

    const Actor bird = add({.tuning = {.speed = {0, 0, 60}, .z_gravity = 0}});
    bird.set(state::moving_out);
    tick(5);
    EXPECT_TRUE(bird.z() == 5 && bird.z_thrust() == 60);
}

TEST_F(Motion, FacingFollowsMovementHorizontalFirstAndIsKeptOnStopping) {
    const Actor actor = add(runner());
    for (const auto& [way, facing] :
         {std::pair(Vec2{0, -1}, Vec2{0, -1}), {{-1, 1}, {-1, 0}}, {{}, {-1, 0}}}) {
        actor.steer(way);
        tick();
        EXPECT_EQ(actor.facing(), facing);
    }
    actor.set_auto_facing(false);
    actor.steer({1, 0});
    tick();
    EXPECT_TRUE(actor.is(state::face_left));
}

TEST_F(Motion, AnAnimationRunsForwardBackwardToAndFroOrOnce) {
    EXPECT_THAT(frames_of(playing({.play = "swing"}), 5), ElementsAre(7, 8, 9, 7, 8));
    EXPECT_THAT(frames_of(playing({.play = "swing", .direction = Direction::reverse}), 5),
                ElementsAre(9, 8, 7, 9, 8));
    EXPECT_THAT(frames_of(playing({.play = "swing", .direction = Direction::ping_pong}), 7),
                ElementsAre(7, 8, 9, 8, 7, 8, 9));
    EXPECT_THAT(frames_of(playing({.play = "swing", .loop = false}), 5),
                ElementsAre(7, 8, 9, 9, 9));
    EXPECT_THAT(frames_of(playing({.play = "idle", .direction = Direction::ping_pong}), 2),
                ElementsAre(0, 0));
}

TEST_F(Motion, EachFrameHasItsOwnTimeAndATagItsRepeatCount) {
    Sprite sprite = *test_sprite();
    sprite.frames[0].milliseconds = 25;
    sprite.frames[1].milliseconds = 5;
    sprite.animations = {{"twice", 0, 2, Direction::forward, 2}};
    const Actor actor =
        add({.sprite = std::make_shared<const Sprite>(sprite), .animations = {{.play = "twice"}}});
    EXPECT_THAT(frames_of(actor, 12, 1), ElementsAre(0, 0, 2, 2, 2, 0, 0, 2, 2, 2, 2, 2));
    EXPECT_TRUE(actor.finished());
}

TEST_F(Motion, AChangeOfFacingOrSettingTheSameStateKeepsThePhase) {
    Character two_sided = runner();
    two_sided.animations[1] = {.when = {"moving_left"}, .frames = {9, 8, 7, 6, 5, 4}};
    const Actor mirrored = add(runner());
    const Actor drawn_twice = add(two_sided);
    for (int i = 0; i < 8; ++i) {
        for (const Actor actor : {mirrored, drawn_twice}) actor.steer({1, 0});
        tick();
    }
    EXPECT_EQ(mirrored.frame(), 3);
    for (const Actor actor : {mirrored, drawn_twice}) actor.steer({-1, 0});
    tick();
    EXPECT_TRUE(mirrored.frame() == 3 && drawn_twice.frame() == 7);
    tick();
    EXPECT_TRUE(mirrored.frame() == 4 && drawn_twice.frame() == 6);
}

TEST_F(Motion, ANewAnimationStartsAtItsFirstFrameAndItsEventsFireOnce) {
    const Actor actor = add(runner());
    actor.steer({1, 0});
    tick(11);
    ASSERT_EQ(actor.frame(), 4);
    actor.hooks().change_frame = [](Actor self, Context& now, FrameEvent event) {
        log_of(now) += fmt::format("{}{} ", event.finished ? "end" : "", event.index);
        defaults::change_frame(self, now, event);
    };
    actor.set("attacking");
    tick();
    EXPECT_TRUE(actor.frame() == 7 && actor.entered_frame() && actor.animation() == "swing");
    tick();
    EXPECT_FALSE(actor.entered_frame() || actor.finished());
    tick(30);
    EXPECT_TRUE(actor.finished());
    actor.restart_animation();
    tick();
    EXPECT_EQ(play.log, "0 1 2 end2 0 ");
}

TEST_F(Motion, WithNoAnimationForItsStateAnActorIsNotDrawn) {
    const Actor actor = add(runner());
    actor.set(state::alive, false);
    tick(5);
    EXPECT_TRUE(find_color(drawn(), white).empty());
    actor.set(state::alive);
    tick();
    EXPECT_FALSE(find_color(drawn(), white).empty());
}

TEST_F(Motion, AHitBoxFollowsTheFrameAndTheMirror) {
    const Actor actor = add(runner(), {20, 0});
    actor.set("attacking");
    tick();
    EXPECT_FALSE(actor.frame_box("hit"));
    tick(3);
    EXPECT_EQ(actor.frame_box("hit"), (Rect{23, 1, 5, 2}));
    actor.face(state::face_left);
    EXPECT_EQ(actor.frame_box("hit"), (Rect{16, 1, 5, 2}));
    EXPECT_EQ(actor.frame_pivot("hit"), (Vec2{20, 2}));
    EXPECT_REFUSED(actor.frame_box("hti"), "did you mean \"hit\"?");
}

TEST_F(Motion, AThrustThatTheGameSetsHoldsUntilTheActorIsSteered) {
    const Actor idle = add(runner());
    const Actor walking = add(runner());
    const Actor as_body = add(runner());
    walking.steer({-1, 0});
    tick();
    for (const Actor actor : {idle, walking}) actor.set_thrust({0, 120});
    stage.world()[as_body.id()].set_thrust({0, 120});
    tick(10);
    for (const Actor actor : {idle, walking, as_body}) {
        EXPECT_EQ(actor.position().y, 20);
        actor.steer({});
    }
    tick();
    for (const Actor actor : {idle, walking, as_body}) EXPECT_EQ(actor.moved(), Vec2{});
}

TEST_F(Motion, AMovementHookCanAdjustTheDefaultThrust) {
    const Actor actor = add(runner());
    actor.hooks().movement = [](Actor self, Context& now) {
        defaults::movement(self, now);
        self.set_thrust(self.thrust() / 2 + Vec2{0, 60});
        return Movement::go_on;
    };
    actor.steer({1, 0});
    tick(10);
    EXPECT_EQ(actor.position(), (Vec2{5, 10}));
}

TEST_F(Motion, SteeringKeepsItsAngleAndBelowLengthOneItsStrength) {
    const Actor actor = add(
        {.tuning = {.speed = {100, 100}, .acceleration = {900, 900}, .deceleration = {600, 600}}});
    for (const auto& [way, thrust] : {std::pair(Vec2{30, -40}, Vec2{60, -80}),
                                      {{-0.01, 0.5}, {-1, 50}},
                                      {{0.25, 0}, {25, 0}},
                                      {{-1e300, 1}, {-100, 0}}}) {
        actor.steer(way);
        tick(20);
        EXPECT_LT(length(actor.thrust() - thrust), 1e-6) << way;
    }
    actor.steer({0.1, -1});
    tick();
    EXPECT_TRUE(actor.is(state::face_up | state::moving_right | state::moving_up));
    actor.set(state::moving_up, false);
    tick(20);
    EXPECT_EQ(actor.thrust(), (Vec2{100, 0}));
    EXPECT_REFUSED(actor.steer({HUGE_VAL, 0}), "finite");
}

TEST_F(Motion, AHitBoxCoversItsPixelsHoweverThePictureIsFlippedScaledOrTurned) {
    Image image({6, 4}, white);
    Canvas(image).fill_rect({3, 0, 2, 1}, red);
    const Sprite sprite{
        .size = {6, 4}, .frames = {{Picture(image), 50}}, .boxes = {{"hit", {{0, {3, 0, 2, 1}}}}}};
    const Actor actor = add({.sprite = std::make_shared<const Sprite>(sprite),
                             .box = Rect{0, 2, 2, 2},
                             .mirror = "face_left"},
                            {32, 32});
    for (int bits = 0; bits < 128; ++bits) {
        const auto bit = [&](int which) { return (bits >> which & 1) != 0; };
        actor.face(bit(0) ? state::face_left : state::face_right);
        actor.look() = {.scale = {bit(1) ? -3.0 : 1, bit(2) ? 2.0 : 1},
                        .turn = bit(3) ? radians(90) : 0,
                        .flip = {bit(4), bit(5), bit(6)}};
        Image frame({64, 64});
        Canvas canvas(frame);
        defaults::render(actor, canvas, {32, 32});
        const Rect box = actor.frame_box("hit").value_or(Rect{});
        const Point size = rounded(box.size());
        EXPECT_EQ(Area::of(rounded(box.corner()), {size.x, size.y}), find_color(frame, red))
            << bits;
    }
}

} // namespace troupe::test
