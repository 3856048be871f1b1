#include "context/driver.hpp"
#include "stage/cast.hpp"

namespace troupe::test {
namespace {

using Effects = Cast;

struct Boxer {
    std::string log;

    void tick(Context& ctx) {
        log += ctx.input().pressed("jump") ? 'J' : '.';
        if (ctx.tick() == 0) ctx.hit_stop(3);
    }
};

} // namespace

TEST_F(Effects, ParticlesAreSeenAndCopiedButChangeNoChecksum) {
    Play plain = play;
    Context other = ctx;
    stage.particles().emit(ctx, {16, 8}, {.count = 30, .color = red, .speed = 20, .ticks = 20});
    stage.particles().label({16, 24}, "7", green, 20);
    tick(5);
    for (int i = 0; i < 5; ++i) detail::ContextDriver::tick(other, plain);
    EXPECT_EQ(Hasher().add(stage, ctx).value(), Hasher().add(plain.stage, other).value());
    EXPECT_GT(find_color(drawn(), red).width, 2);
    EXPECT_FALSE(find_color(drawn(), green).empty());
    Stage copy = stage;
    tick(15);
    EXPECT_EQ(stage.particles().size(), 0);
    EXPECT_EQ(copy.particles().size(), 31);
    copy.particles().emit(ctx, {}, {.count = 1'000'000'000});
    EXPECT_EQ(copy.particles().size(), Particles::max_specks + 1);
}

TEST_F(Effects, AHitStopHoldsTheGameAndKeepsAPressForIt) {
    Boxer boxer;
    for (int i = 0; i < 6; ++i) {
        hold("jump", i == 1);
        detail::ContextDriver::tick(ctx, boxer, devices.take_frame());
    }
    EXPECT_EQ(boxer.log, ".J.");
    EXPECT_EQ(ctx.tick(), 6);
}

TEST_F(Effects, AShadowStaysOnTheGround) {
    const Actor actor = add(runner(), {8, 8});
    actor.look().shadow = blue;
    actor.set_z(6);
    tick();
    EXPECT_EQ(find_color(drawn(), blue), (Area{7, 10, 6, 2}));
    EXPECT_EQ(find_color(drawn(), white).y, 2);
}

TEST_F(Effects, AJumpIsReportedInItsOwnTickOnly) {
    block({0, 8, 32, 8});
    const ActorId hero = box({0, 0}).id();
    stage.control(hero, Platformer{});
    tick(3);
    hold("jump");
    tick();
    EXPECT_TRUE(stage.jumped(hero));
    tick();
    EXPECT_FALSE(stage.jumped(hero));
}

} // namespace troupe::test
