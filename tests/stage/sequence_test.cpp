#include "context/driver.hpp"
#include "stage/cast.hpp"

#include <troupe/stage/sequence.hpp>
#include <troupe/ui/scenes.hpp>

namespace troupe::test {
namespace {

void write_down(Stage& /*stage*/, Context& ctx, const std::string& word) { log_of(ctx) += word; }
void write_tick(Stage& stage, Context& ctx) { log_of(ctx) += std::to_string(stage.ticks()) + " "; }

struct Sequences : Cast {
    Actor walker(const Control& control, Vec2 at = {}) {
        const bool side_on = std::holds_alternative<Platformer>(control);
        return add({.box = Rect{-4, -8, 8, 8},
                    .tuning = {{70, side_on ? 0.0 : 70}, {500, 500}, {300, 300}},
                    .control = control},
                   at);
    }
    int play_out(TimerId id) {
        int ticks = 0;
        for (; stage.is_running(id) && ticks < 2000; ++ticks) tick();
        return ticks;
    }
    void skip(TimerId id) {
        ctx.reaching(play, [&] { stage.skip(ctx, id); });
    }
};

struct Notice {
    int left;
    explicit Notice(Context& /*ctx*/, int ticks) : left(ticks) {}
    void tick(Context& ctx);
    static void draw(Canvas& /*canvas*/) {}
};

struct Theatre : Play {
    static void draw(Canvas& /*canvas*/) {}
};

// The level goes on beneath it.
void Notice::tick(Context& ctx) {
    ctx.tick_part<Play>(*scenes(ctx).find<Theatre>());
    if (--left == 0) scenes(ctx).pop();
}

} // namespace

TEST_F(Sequences, StepsRunInTurnAndThoseThatTakeNoTimeShareATick) {
    const TimerId id = stage.start(
        Sequence()
            .call(write_tick)
            .wait(0)
            .call(write_down, "a ")
            .repeat(2, Sequence().wait(3).call(write_tick))
            .together({Sequence().wait(5).call(write_tick), Sequence().wait(2).call(write_tick)})
            .wait_until([](Stage& on, Context&, int at) { return on.ticks() >= at; }, 20)
            .call(write_tick));
    EXPECT_EQ(play_out(id), 20);
    EXPECT_EQ(play.log, "1 a 4 7 9 12 20 ");
}

TEST_F(Sequences, ABossRunsItsOwnForEverAndItEndsWithHim) {
    const Actor boss = box({});
    const auto shove = [](Actor self, Context&, Vec2 by) { self.teleport(self.position() + by); };
    const TimerId id = boss.start(
        Sequence().together({Sequence().forever(Sequence().call(shove, Vec2{1, 0})),
                             Sequence().forever(Sequence().wait(4).call(shove, Vec2{0, 1}))}));
    tick(9);
    EXPECT_EQ(boss.position(), (Vec2{9, 2}));
    boss.remove();
    EXPECT_FALSE(stage.is_running(id));
}

TEST_F(Sequences, EachKindOfWalkerEndsExactlyThereWithoutATeleport) {
    stage.world().set_grid({.cells = {0, 0, 9, 9}});
    for (const Control& control : {Control{}, Control(TopDown{}),
                                   Control(TopDown{.diagonals = false}), Control(GridWalker{})}) {
        const Actor actor = walker(control, {8, 12});
        tick(2);
        const TimerId id = stage.start(Sequence().walk_to(actor, {88, 44}));
        for (int i = 0; i < 150 && stage.is_running(id); ++i) {
            const Vec2 was = actor.position();
            tick();
            ASSERT_EQ(actor.position() - was, actor.moved()) << control.index();
        }
        tick(20);
        EXPECT_EQ(actor.position(), (Vec2{88, 44})) << control.index();
        actor.teleport({500, 500});
    }
}

TEST_F(Sequences, SkippingAtAnyTickLeavesWhatWatchingDoes) {
    World& world = stage.world();
    world.set_grid({.cells = {0, -2, 9, 4}});
    world.set_cell({2, -1}, world.cell_kind({.tags = world.solid(), .slope = Slope{0, 16}}));
    block({-50, 0, 200, 8});
    block({48, -16, 100, 16});
    const ActorId hero = walker(Platformer{}).id();
    const ActorId gate = block({200, -50, 8, 8}).id();
    stage[gate].set_name("gate");
    const TimerId id =
        stage.start(Sequence()
                        .suspend(hero)
                        .together({Sequence().walk_to(hero, {70.5, 0}).call(write_down, "walked "),
                                   Sequence().wait(20).call(write_down, "late "),
                                   Sequence().pan_to("gate", 10).call(write_down, "early ")})
                        .repeat(2, Sequence().wait(3).call(write_down, "knock "))
                        .move_to("gate", {204, -90}, 12)
                        .tween(gate, {.from = 1, .to = 0.25, .ticks = 8},
                               [](Actor self, double value) { self.set_mass(value); })
                        .set(gate, "dying"));
    const auto outcome = [&] {
        tick(60);
        return fmt::format(
            "{} {} {}", play.log, stage.is_suspended(hero),
            to_text(Value::of(std::tuple(stage[hero].position(), stage[hero].state().bits,
                                         stage.to_world({16, 8}, ctx.size())))) +
                to_text(Value::of(std::tuple(stage[gate].position(), stage[gate].mass(),
                                             stage[gate].state().bits))));
    };
    const Play start = play;
    const int length = play_out(id);
    const std::string watched = outcome();
    EXPECT_THAT(watched, HasSubstr("early late walked knock knock  false"));
    EXPECT_EQ(stage[hero].position(), (Vec2{70.5, -16}));
    for (int ticks = 0; ticks < length; ++ticks) {
        play = start;
        tick(ticks);
        skip(id);
        ASSERT_FALSE(stage.is_running(id));
        ASSERT_EQ(outcome(), watched) << ticks;
    }
}

TEST_F(Sequences, AWalkThatIsBlockedStillEnds) {
    block({20, -50, 8, 100});
    const Actor actor = walker(TopDown{});
    EXPECT_LT(play_out(stage.start(Sequence().walk_to(actor, {60, 0}))), 100);
    EXPECT_EQ(actor.position(), (Vec2{60, 0}));
}

TEST_F(Sequences, WhatItHasTakenGoesBackHoweverItEnds) {
    const Actor hero = walker(TopDown{});
    const Actor extra = walker({});
    const Actor boss = box({});
    hold("left");
    boss.start(Sequence().suspend(hero).walk_to(extra, {500, 0}));
    tick(30);
    EXPECT_TRUE(hero.moved() == Vec2{} && extra.moved().x > 0);
    boss.remove();
    tick(30);
    EXPECT_TRUE(hero.moved().x < 0 && extra.moved() == Vec2{});
}

TEST_F(Sequences, ACopyGoesOnByItselfAndTheChecksumSeesStepsValuesAndProgress) {
    const Stage empty = stage;
    const auto sum = [&](const Sequence& sequence) {
        Stage other = empty;
        other.start(sequence);
        return hash_of(other);
    };
    EXPECT_EQ(sum(Sequence().call(write_down, "a")),
              sum(Sequence().call(write_down, std::string("a"))));
    EXPECT_NE(sum(Sequence().call(write_down, "a")), sum(Sequence().call(write_down, "b")));
    EXPECT_NE(sum(Sequence().repeat(2, Sequence().wait(1))),
              sum(Sequence().repeat(2, Sequence().wait(2))));

    const TimerId id = stage.start(Sequence().repeat(3, Sequence().wait(2).call(write_tick)));
    tick(4);
    const Play earlier = play;
    play_out(id);
    const std::uint64_t first = hash_of(stage);
    play = earlier;
    play_out(id);
    EXPECT_TRUE(play.log == "3 5 7 " && hash_of(stage) == first) << play.log;
    Hasher::Survey survey;
    Hasher(&survey).add(earlier.stage, Sequence().wait(1));
    EXPECT_THAT(survey.unseen, IsEmpty());
}

TEST_F(Sequences, AStepCanSkipOrCancelItsOwnSequenceAndStartOthers) {
    const auto first = static_cast<TimerId>(1);
    const auto crowd = [](Stage& on, Context&) {
        for (int i = 0; i < 100; ++i) on.start(Sequence());
    };
    stage.start(Sequence()
                    .call(crowd)
                    .call([](Stage& on, Context& now, TimerId id) { on.skip(now, id); }, first)
                    .wait(500)
                    .play("missing.wav")
                    .call(write_down, "a")
                    .forever(Sequence().wait(9).call(write_down, "b"))
                    .call([](Stage& on, Context&, TimerId id) { on.cancel(id); }, first)
                    .call(write_down, "c"));
    tick(3);
    EXPECT_EQ(play.log, "ab");
}

TEST_F(Sequences, AFaultNamesItsStepAndTheRestGoesOn) {
    const Actor gone = box({});
    stage.start(Sequence().walk_to(gone, {1, 1}).walk_to("nobody", {1, 1}).call(write_down, "on"));
    gone.remove();
    EXPECT_REFUSED(tick(), "step 2 (walk_to): ");
    tick();
    EXPECT_EQ(play.log, "on");
    stage.start(Sequence().call([](Actor, Context&) {}));
    EXPECT_REFUSED(tick(), "actor.start");
    stage.start(Sequence().walk_to(box({}), {9, 9}));
    EXPECT_REFUSED(tick(), "use move_to");
}

TEST_F(Sequences, TimersAndTweensCanBeAskedAfterAndSkippedToo) {
    const Actor actor = box({});
    const TimerId timer = stage.after(50, write_tick);
    const TimerId tween =
        actor.tween({.from = 1, .to = 7}, [](Actor self, double value) { self.set_mass(value); });
    EXPECT_TRUE(stage.is_running(timer) && stage.is_running(tween) && !stage.is_running({}));
    for (const TimerId id : {timer, tween, timer}) skip(id);
    tick(60);
    EXPECT_TRUE(play.log == "0 " && actor.mass() == 7);
}

TEST_F(Sequences, ShowWaitsUntilItsSceneHasGone) {
    ScenesFrom<Theatre> game(ctx);
    game.find<Theatre>()->stage.start(
        Sequence().show<Notice>(5).call([](Stage& on, Context&) { on.spawn({}); }));
    const auto spawned = [&](int ticks) {
        for (int i = 0; i < ticks; ++i) detail::ContextDriver::tick(ctx, game);
        return game.find<Theatre>()->stage.world().body_count();
    };
    EXPECT_EQ(spawned(6), 0U);
    EXPECT_EQ(spawned(1), 1U);
}

} // namespace troupe::test
