#include "stage/cast.hpp"

#include <troupe/loop/loop.hpp>

namespace troupe::test {
namespace {

struct Controls : Cast {
    Actor walker(const Control& control, Vec2 at = {}, int player = 0) {
        const bool platformer = std::holds_alternative<Platformer>(control);
        return add({.box = Rect{0, 0, 8, 8},
                    .tuning = {.speed = {60, platformer ? 0.0 : 60}},
                    .control = control,
                    .player = player},
                   at);
    }
    /// On a floor from x = -100 to 10, and settled.
    Actor jumper(Platformer settings = {}, bool one_way = false) {
        block({-100, 8, 110, 1}, one_way);
        const Actor hero = walker(settings);
        tick();
        return hero;
    }
    double highest(Actor hero, int ticks) {
        double top = 0;
        for (int i = 0; i < ticks; ++i) {
            tick();
            top = std::max(top, -hero.position().y);
        }
        return top;
    }
};

} // namespace

TEST_F(Controls, ArrowsWasdAndPadsEachSteerTheirOwnPlayersActor) {
    const Actor first = walker(TopDown{});
    const Actor second = walker(TopDown{}, {}, 1);
    devices.connect_pad(1, "");
    devices.connect_pad(2, "");
    devices.set_button(Key::d, true);
    devices.set_pad_axis(2, 1, -1);
    tick();
    EXPECT_TRUE(first.position() == (Vec2{1, 0}) && second.position() == (Vec2{0, -1}));
}

TEST_F(Controls, ReleasingLeftWhileRightIsHeldGoesRight) {
    const Actor actor = walker(TopDown{});
    hold("left");
    hold("right");
    tick();
    EXPECT_EQ(actor.position().x, 0);
    hold("left", false);
    tick();
    EXPECT_EQ(actor.position().x, 1);
}

TEST_F(Controls, HandlersRunOnPressAndReleaseInTheOrderTheyCame) {
    stage.on(
        box({}).id(), "action", [](Actor, Context& now) { log_of(now) += "on "; },
        [](Actor, Context& now) { log_of(now) += "off "; }, 2);
    hold("action");
    hold("action", true, 2);
    tick(2);
    hold("action", false, 2);
    hold("action", true, 2);
    tick();
    EXPECT_EQ(play.log, "on off on ");
}

TEST_F(Controls, WithFourWaysTheLastKeyWins) {
    const Actor actor = walker(TopDown{.diagonals = false});
    for (const auto& [action, down, moved] : {std::tuple("right", true, Vec2{1, 0}),
                                              {"down", true, {0, 1}},
                                              {"left", true, {0, 1}},
                                              {"down", false, {0, 0}},
                                              {"down", true, {0, 1}},
                                              {"left", false, {0, 1}},
                                              {"down", false, {1, 0}}}) {
        hold(action, down);
        tick();
        EXPECT_EQ(actor.moved(), moved);
    }
}

TEST_F(Controls, AWalkerSlipsIntoADoorwayOfItsOwnWidthButNotFromAfar) {
    block({10, -50, 4, 50});
    block({10, 8, 4, 50});
    const Actor near = walker(TopDown{}, {0, 3.3});
    const Actor far = walker(TopDown{}, {0, 7});
    hold("right");
    tick(30);
    EXPECT_TRUE(near.position().x > 20 && near.position().y == 0);
    EXPECT_EQ(far.position(), (Vec2{2, 7}));
}

TEST_F(Controls, AJumpIsGivenAsAHeightAndIsShorterOnRelease) {
    const Actor hero = jumper({.jump_height = 37});
    hold("jump");
    tick();
    EXPECT_TRUE(hero.is(state::airborne | state::rising));
    EXPECT_NEAR(highest(hero, 90), 37, 0.1);
    EXPECT_TRUE(hero.position().y == 0 && !hero.is(state::airborne));
    hold("jump", false);
    tick();
    hold("jump");
    hold("jump", false); // a tap between two ticks
    EXPECT_NEAR(highest(hero, 25), 10, 3);
    EXPECT_EQ(highest(hero, 60), 0);
}

TEST_F(Controls, TheGamesGravityReplacesTheDefaultWheneverItIsAdded) {
    const Actor hero = jumper({.jump_height = 37});
    stage.world().add_force(Gravity{.pull = {0, 600}});
    hold("jump");
    EXPECT_NEAR(highest(hero, 90), 37, 0.1);
}

TEST_F(Controls, APlatformerFallsEvenIfItWasDyingFromTheStart) {
    const Actor hero = walker(Platformer{});
    hero.set(state::dying);
    tick();
    EXPECT_EQ(hero.velocity().y, 15);
}

TEST_F(Controls, TheCameraTakesUpARespawnedHero) {
    const Actor first = walker(TopDown{});
    walker(TopDown{}, {}, 1);
    EXPECT_EQ(stage.camera().target(), first.id());
    const CharacterId hero = first.character_id();
    first.remove();
    const ActorId again = stage.spawn(hero, {}).id();
    EXPECT_EQ(stage.camera().target(), again);
}

TEST_F(Controls, ReleasingAKeyNeverCancelsAFall) {
    const Actor hero = walker(Platformer{});
    for (const bool down : {true, false}) {
        for (const char* action : {"down", "jump", "left"}) hold(action, down);
        tick(4);
    }
    EXPECT_EQ(hero.velocity().y, 120);
}

TEST_F(Controls, AJumpCountsJustAfterLeavingALedge) {
    for (const int late : {3, 4}) {
        stage = Stage();
        hold("jump", false);
        const Actor hero = jumper({.coyote_ticks = 3});
        hold("right");
        while (!hero.is(state::airborne)) tick();
        tick(late - 1);
        hold("jump");
        tick();
        EXPECT_EQ(hero.is(state::rising), late == 3);
    }
}

TEST_F(Controls, AJumpCountsJustBeforeLanding) {
    for (const int buffer : {2, 3}) {
        stage = Stage();
        hold("jump", false);
        const Actor hero = jumper({.coyote_ticks = 0, .buffer_ticks = buffer});
        hero.teleport({0, -2});
        tick(); // it lands in the third tick after this one
        hold("jump");
        tick(4);
        EXPECT_EQ(hero.is(state::rising), buffer == 3);
    }
}

TEST_F(Controls, AJumpSlipsRoundTheCornerOfACeiling) {
    const Actor hero = jumper();
    block({5.5, -20, 30, 4});
    hold("jump");
    EXPECT_NEAR(highest(hero, 20), 40, 0.1);
    EXPECT_TRUE(hero.position().x == -3 && hero.thrust().x == 0);
}

TEST_F(Controls, DownAndJumpDropsThroughAOneWayFloorAndJumpsOffAnyOther) {
    for (const bool one_way : {true, false}) {
        stage = Stage();
        hold("jump", false);
        const Actor hero = jumper({}, one_way);
        hold("down");
        hold("jump");
        tick(5);
        EXPECT_GT(hero.position().y * (one_way ? 1 : -1), 1);
    }
}

TEST_F(Controls, AJumpOffALiftKeepsItsSpeedUntilLanding) {
    const Actor lift = block({-4, 8, 16, 2});
    lift.set_carries(true);
    lift.hooks().update = [](Actor self, Context&) { self.move_to(self.position() + Vec2{2, 0}); };
    const Actor hero = walker(Platformer{});
    tick(5);
    hold("jump");
    tick(5);
    EXPECT_TRUE(hero.is(state::airborne) && hero.moved().x == 2);
    tick(60);
    EXPECT_TRUE(hero.ground() == lift.id() && hero.velocity().x == 0);
}

TEST_F(Controls, ADyingActorIgnoresThem) {
    const Actor hero = jumper();
    hero.set(state::dying);
    hold("left");
    hold("jump");
    tick(3);
    EXPECT_EQ(hero.position(), Vec2{});
}

TEST_F(Controls, AStallOfFiveSecondsChangesNeitherTheArcNorTheLandingTick) {
    using namespace std::chrono_literals;
    const auto arc = [&](std::chrono::milliseconds stall) {
        stage = Stage();
        hold("jump", false);
        const Actor hero = jumper();
        hold("jump");
        std::vector<double> heights;
        ManualClock clock;
        Loop loop({}, clock);
        loop.on_tick([&] {
            tick();
            heights.push_back(hero.position().y);
            if (heights.size() == 20) clock.advance(stall);
            if (hero.sides().below) loop.stop();
        });
        loop.run();
        return heights;
    };
    EXPECT_EQ(arc(5s), arc(0s));
    EXPECT_EQ(arc(5s).back(), 0);
}

TEST_F(Controls, AThrustOfTheGamesHasEachStepThatItIsSetFor) {
    const Actor hero = jumper();
    hold("left");
    for (const double speed : {-300, -300, 30, 30, 0, 0}) {
        hero.set_thrust({speed, 0});
        tick();
        EXPECT_EQ(hero.moved().x, speed / 60);
    }
    tick();
    EXPECT_EQ(hero.moved().x, -1);
}

TEST_F(Controls, SettingOnlyTheAxisWithNoSpeedLeavesTheOtherToThePlayer) {
    const Actor hero = jumper();
    for (const auto& [action, way] : {std::pair("left", -1), {"right", 0}}) {
        hold(action);
        for (int i = 0; i < 3; ++i) {
            hero.set_thrust({hero.thrust().x, -120});
            tick();
            EXPECT_EQ(hero.moved().x, way);
        }
    }
}

TEST_F(Controls, AStickSteersATopDownWalkerAtAnyAngleAndPace) {
    const Actor hero = walker(TopDown{});
    devices.connect_pad(0, "");
    devices.set_pad_axis(0, 0, 0.92);
    devices.set_pad_axis(0, 1, 0.38);
    tick();
    EXPECT_NEAR(length(hero.moved()), 1, 0.001);
    EXPECT_NEAR(hero.moved().y / hero.moved().x, 0.25, 0.01);
    devices.set_pad_axis(0, 0, 0);
    tick();
    EXPECT_NEAR(hero.moved().y, 0.27, 0.01);
    hold("left");
    tick();
    EXPECT_EQ(hero.moved(), (Vec2{-1, 0}));
}

TEST_F(Controls, NoUseOfTheJumpButtonChangesTheHeightThatASpringGives) {
    for (int down = 0; down < 12; ++down) {
        for (const int length : {0, 1, 4}) {
            stage = Stage();
            const Actor hero = jumper();
            double from = 0;
            double top = 0;
            for (int i = 0; i < 40; ++i) {
                if (i == 3) {
                    from = hero.position().y;
                    hero.set_velocity({0, -450});
                }
                if (i == down) hold("jump");
                if (i == down + length) hold("jump", false);
                tick();
                top = std::min(top, hero.position().y);
                EXPECT_EQ(stage.jumped(hero.id()), i == down && i < 3);
            }
            EXPECT_EQ(from - top, 108.75) << down << " " << length;
        }
    }
}

TEST_F(Controls, AJumpThatSomethingPreventsIsNoJumpNowOrLater) {
    const std::array<void (*)(Actor), 5> hindrances{
        [](Actor hero) { hero.set_frozen(true); }, [](Actor hero) { hero.set_prop(true); },
        [](Actor hero) { hero.hooks().movement = [](Actor, Context&) { return Movement::skip; }; },
        [](Actor hero) { hero.set_confines(Rect{-50, 0, 100, 50}); },
        [](Actor hero) {
            hero.stage().on(hero.id(), "jump", [](Actor self, Context&) { self.set_velocity({}); });
        }};
    for (const auto hinder : hindrances) {
        stage = Stage();
        hold("jump", false);
        const Actor hero = jumper();
        hinder(hero);
        hold("jump");
        tick();
        EXPECT_FALSE(stage.jumped(hero.id()));
        EXPECT_EQ(hero.velocity(), Vec2{});
    }
}

} // namespace troupe::test
