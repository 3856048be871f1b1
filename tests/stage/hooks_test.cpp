// The tick, its hooks, and what is safe inside them.
#include "context/driver.hpp"
#include "stage/cast.hpp"

#include <troupe/loop/loop.hpp>

namespace troupe::test {

using Ticking = Cast;

TEST_F(Ticking, HasItsStepsInOrder) {
    const Actor actor = add(runner());
    const Actor child = box({});
    actor.add_child(ctx, child, {{0, 30}});
    stage.control(actor.id(), TopDown{});
    block({4, 0, 4, 4}, true);
    stage.hooks(actor.character_id()) = {
        .movement =
            [](Actor self, Context& now) {
                log_of(now) +=
                    fmt::format("move {} at {}; ", self.is(state::moving_right), self.position().x);
                return defaults::movement(self, now);
            },
        .collide =
            [](Actor self, Context& now, const Contact&) {
                log_of(now) += fmt::format("collide with child at {}; ",
                                           self.stage()[self.children()[0]].position().x);
            },
        .update =
            [](Actor self, Context& now) {
                log_of(now) += "update; ";
                defaults::update(self, now);
            },
        .face = [](Actor, Context& now) { log_of(now) += "face; "; },
        .change_frame = [](Actor, Context& now, FrameEvent) { log_of(now) += "frame"; }};
    hold("right");
    tick();
    EXPECT_EQ(play.log, "move true at 0; collide with child at 1; update; face; frame");
}

TEST_F(Ticking, CanBeLimitedToLayers) {
    const Actor menu = add(runner());
    const Actor paused = add(runner());
    menu.set_layer(1);
    for (const Actor actor : {menu, paused}) actor.steer({1, 0});
    paused.after(2, [](Actor self, Context&) { self.set(state::dead); });
    tick();
    for (int i = 0; i < 9; ++i) stage.tick(ctx, {1});
    EXPECT_TRUE(menu.position().x == 10 && paused.position().x == 1 && paused.frame() == 1 &&
                !paused.is(state::dead));
    tick();
    EXPECT_TRUE(paused.position().x == 2 && paused.is(state::dead));
}

TEST_F(Ticking, AnActorsOwnHookComesBeforeItsCharacters) {
    const Actor one = add(runner());
    stage.spawn(one.character_id(), {});
    stage.hooks(one.character_id()).update = [](Actor, Context& now) { log_of(now) += "shared "; };
    one.hooks().update = [](Actor, Context& now) { log_of(now) += "own "; };
    tick();
    one.hooks().update = nullptr;
    tick();
    EXPECT_EQ(play.log, "own shared shared shared ");
}

TEST_F(Ticking, AMovementHookCanSkipTheRestOfTheMotion) {
    stage.world().add_force(Gravity{});
    const Actor actor = box({});
    actor.hooks().movement = [](Actor, Context& now) {
        return now.tick() < 5 ? Movement::skip : Movement::go_on;
    };
    tick(5);
    EXPECT_TRUE(actor.position() == Vec2{} && actor.velocity() == Vec2{} && !actor.is_frozen());
    tick();
    EXPECT_EQ(actor.velocity().y, 15);
}

TEST_F(Ticking, ACollideHookBouncesAfterTheStopOrRespondsToWhatIsPassedThrough) {
    block({20, 0, 8, 8});
    box({10, 0}, "ring");
    const Actor ball = box({});
    ball.set_velocity({240, 0});
    ball.hooks().collide = [](Actor self, Context& now, const Contact& contact) {
        self.bounce(contact);
        if (contact.began)
            log_of(now) += fmt::format("{} at {}; ", contact.blocked, self.position().x);
    };
    tick(5);
    EXPECT_EQ(play.log, "false at 4; true at 12; ");
    EXPECT_EQ(ball.position().x, 8);
}

TEST_F(Ticking, OneBulletKillsOneEnemyAndOneEnemyDiesOnce) {
    const auto hit = [](Actor bullet, Context& now, const Contact& contact) {
        if (!contact.began || !contact.tags.any(bullet.stage().tag("enemy"))) return;
        bullet.stage()[contact.other].remove();
        bullet.remove();
        log_of(now) += "kill ";
    };
    for (const double x : {0, 1, 100}) box({x, 0}, "enemy");
    for (const double x : {2, 101, 102}) box({x, 0}, "bullet").hooks().collide = hit;
    tick();
    EXPECT_EQ(play.log, "kill kill ");
    EXPECT_TRUE(stage.tagged("enemy").size() == 1 && stage.tagged("bullet").size() == 1);
}

TEST_F(Ticking, TouchingNeedsNoSetUpAndSkipsTheRemoved) {
    for (const double x : {60, 30, 90}) box({x, 0}, "enemy");
    const Actor bullet = box({});
    const Actor laser = box({0, 1});
    for (const Actor shot : {bullet, laser}) shot.set_velocity({12'000, 0});
    tick();
    const auto pierced = laser.touching("enemy");
    for (const Actor enemy : bullet.touching("enemy")) {
        EXPECT_EQ(enemy.position().x, 30);
        enemy.remove();
        bullet.remove();
        box({30, 0}, "enemy");
    }
    EXPECT_EQ(pierced.size(), 2);
    EXPECT_TRUE(laser.touches("enemy") && laser.touching("coin").empty() &&
                bullet.touching().empty());
}

TEST_F(Ticking, AHookCanRemoveItselfAndAnotherAndSpawnAThousand) {
    const Actor bomb = box({});
    const ActorId victim = stage.spawn({.name = "victim"}).id();
    bomb.hooks().update = [](Actor self, Context&) {
        Stage& here = self.stage();
        here[here.named("victim")].remove();
        self.remove();
        self.remove();
        for (int i = 0; i < 1000; ++i) here.spawn({});
    };
    stage[victim].hooks().update = [](Actor, Context& now) { log_of(now) += "victim "; };
    box({}).hooks().update = [](Actor, Context& now) { log_of(now) += "bystander "; };
    tick();
    EXPECT_EQ(play.log, "bystander ");
    EXPECT_EQ(stage.actors().size(), 1001);
    EXPECT_FALSE(stage.contains(victim) || stage.find(bomb.id()));
}

TEST_F(Ticking, DestroyingACrateOnAPlateIsOneExit) {
    box({}).hooks().collide = [](Actor, Context& now, const Contact& contact) {
        if (contact.began || contact.ended) log_of(now) += contact.began ? "open " : "close ";
    };
    const Actor crate = box({2, 2}, "crate");
    tick(3);
    crate.remove();
    box({100, 0}, "crate");
    tick(3);
    EXPECT_EQ(play.log, "open close ");
}

TEST_F(Ticking, AnErrorInAHookStopsTheLoopAndNamesTheActor) {
    const Actor actor = add(runner());
    actor.set_name("boss");
    actor.hooks().update = [](Actor, Context&) { throw std::runtime_error("out of ideas"); };
    ManualClock clock;
    Loop loop({}, clock);
    loop.on_tick([&] { tick(); });
    EXPECT_REFUSED(loop.run(),
                   "in tick 0: actor \"boss\" (runner0), in its update hook: out of ideas");

    actor.hooks().update = [](Actor self, Context&) { self.stage() = Stage(); };
    EXPECT_REFUSED(tick(), "cannot be replaced from inside its own tick");
    actor.hooks().update = [](Actor, Context& now) { now.game<int>(); };
    EXPECT_REFUSED(tick(), "another type");
}

TEST_F(Ticking, TimersCountTicksAndEndWithTheirActor) {
    const Actor actor = box({});
    const auto stamp = [](Stage& here, Context& now) {
        log_of(now) += fmt::format("s{} ", here.ticks());
    };
    actor.every(2, [](Actor self, Context& now) {
        log_of(now) += fmt::format("a{} ", self.stage().ticks());
    });
    stage.after(4, stamp);
    const TimerId slow = stage.every(3, stamp);
    tick(5);
    actor.remove();
    box({});
    tick();
    stage.cancel(slow);
    tick(9);
    EXPECT_EQ(play.log, "a2 s3 a4 s4 s6 ");
}

TEST_F(Ticking, ATweenEndsExactlyAndThenStops) {
    const Actor actor = box({});
    actor.tween({10, 0, 4, Ease::in}, [](Actor self, double value) {
        self.data<std::vector<double>>().push_back(value);
    });
    stage.tween({1, 2, 3}, [](Stage& here, double zoom) { here.camera().zoom = zoom; });
    tick(9);
    EXPECT_THAT(actor.data<std::vector<double>>(), ElementsAre(10, 9.375, 7.5, 4.375, 0));
    EXPECT_EQ(stage.camera().zoom, 2);
    EXPECT_NEAR((Tween{0, 1, 100, Ease::overshoot, 58}.value()), 1.1, 0.005);
}

TEST_F(Ticking, ASpawnerResumesWithNoBurstAfterTheClockJumps) {
    using namespace std::chrono_literals;
    stage.every(60, [](Stage& here, Context&) { here.spawn({}); });
    ManualClock clock;
    Loop loop({}, clock);
    loop.on_tick([&] { tick(); });
    loop.start();
    for (int frame = 0; frame < 50; ++frame) {
        clock.advance(frame == 10 ? std::chrono::milliseconds(10min) : 50ms);
        loop.pump();
    }
    EXPECT_EQ(stage.actors().size(), 2);
}

TEST_F(Ticking, ACopyTickedApartEndsWithTheSameHashAndPicture) {
    const CharacterId character = stage.add_character(runner());
    stage.hooks(character).update = [](Actor self, Context& now) {
        defaults::update(self, now);
        log_of(now) += "x";
        if (++self.data<int>() % 7 == 0)
            self.steer({now.random().real(-1, 1), now.random().real(-1, 1)});
        if (now.random().chance(0.02))
            self.add_child(now, self.stage().spawn({.picture = picture_of("gb")}), {{4, 0}, true});
        if (now.random().chance(0.01))
            self.after(3, [](Actor doomed, Context&) { doomed.remove(); });
    };
    stage.every(2, [](Stage& here, Context& now) {
        here.spawn(now, "runner", {now.random().real(0, 28), 6});
    });
    tick(50);
    Play twin = play;
    Context twin_ctx = ctx;
    tick(100);
    const Image picture = drawn();
    const std::uint64_t hash = hash_of(stage);
    const std::string log = play.log;
    EXPECT_NE(hash_of(twin.stage), hash);

    play = Play();
    for (int i = 0; i < 100; ++i) detail::ContextDriver::tick(twin_ctx, twin);
    play = twin;
    EXPECT_TRUE(hash_of(stage) == hash && drawn() == picture && play.log == log);
    EXPECT_FALSE(find_color(picture, green).empty());
}

} // namespace troupe::test
