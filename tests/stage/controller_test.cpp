// Controllers as values: a game's own, and the ready-made ones under an AI.
#include "stage/cast.hpp"

namespace troupe::test {
namespace {

struct Controllers : Cast {
    /// On a wide floor, with nobody feeding it.
    Actor enemy(const Control& control = Platformer{}) {
        block({-200, 8, 400, 1});
        return add({.box = Rect{0, 0, 8, 8},
                    .tuning = {.speed = {60, 0}},
                    .control = control,
                    .player = no_player});
    }
    double peak_of(Actor actor, int ticks) {
        double top = 0;
        for (int i = 0; i < ticks; ++i) {
            tick();
            top = std::max(top, -actor.position().y);
        }
        return top;
    }
};

/// Writes down each step that it is given.
struct StepLogger {
    int steps = 0;

    void before_step(Actor /*actor*/, const Intent& intent, Context& ctx) {
        ++steps;
        log_of(ctx) += intent.dash.pressed ? "D" : intent.dash.held ? "d" : "-";
    }
    static Vec2 nudge(Actor /*actor*/, Context& /*ctx*/) { return {2, 0}; }
    static void after_step(Actor actor, Context& ctx) {
        log_of(ctx) += fmt::format("{} ", actor.moved().x);
    }
};

struct DoubleJumper {
    PlatformerController walker;
    bool spare = true;

    void before_step(Actor actor, const Intent& intent, Context& ctx) {
        if (actor.sides().below) {
            spare = true;
        } else if (intent.jump.pressed && std::exchange(spare, false)) {
            walker.allow_jump();
        }
        walker.before_step(actor, intent, ctx);
    }
    void after_step(Actor actor, Context& ctx) { walker.after_step(actor, ctx); }
    bool jumped() const { return walker.jumped(); }
};

/// Does a deed, and then reads its own heap.
struct Quitter {
    void (*deed)(Actor);
    std::string words = "still here after the deed was done";
    TROUPE_FIELDS(words)

    void before_step(Actor actor, const Intent& /*intent*/, Context& ctx) const {
        deed(actor);
        log_of(ctx) = words;
    }
};

} // namespace

TEST_F(Controllers, AnAisIntentsMoveAnEnemyExactlyAsAPlayersActionsMoveAHero) {
    const Actor foe = enemy();
    const Actor hero =
        add({.box = Rect{0, 0, 8, 8}, .tuning = {.speed = {60, 0}}, .control = Platformer{}});
    Random random(5);
    bool right = false;
    bool jump = false;
    int jumps = 0;
    for (int i = 0; i < 190; ++i) {
        if (random.chance(0.1)) hold("right", right = !right);
        if (random.chance(0.2)) hold("jump", jump = !jump);
        stage.set_intent(foe.id(), {.way = {right ? 1.0 : 0, 0}, .jump = jump});
        tick();
        ASSERT_EQ(foe.position(), hero.position()) << i;
        ASSERT_EQ(foe.state(), hero.state()) << i;
        jumps += stage.jumped(foe.id()) ? 1 : 0;
    }
    EXPECT_GT(jumps, 2);
    EXPECT_GT(foe.position().x, 20);
    EXPECT_EQ(stage.camera().target(), hero.id());
}

TEST_F(Controllers, AnIntentHoldsUntilTheNextAndAPlayerCanBeGivenTheActorBack) {
    const Actor foe = enemy();
    hold("left");
    tick(2);
    EXPECT_EQ(foe.position().x, 0);
    stage.set_intent(foe.id(), {.way = {0.5, 0}, .jump = true});
    EXPECT_NEAR(peak_of(foe, 60), 40, 0.1);
    EXPECT_EQ(peak_of(foe, 40), 0); // a button that stays down is pressed once
    EXPECT_EQ(foe.position().x, 50);
    stage.set_player(foe.id(), 0);
    tick();
    EXPECT_EQ(foe.position().x, 49);
}

TEST_F(Controllers, FourWaysTakeTheLargerPartOfAnAisWayOrElseTheNewer) {
    const Actor foe = add({.tuning = {.speed = {60, 60}}, .control = TopDown{.diagonals = false}});
    stage.set_intent(foe.id(), {.way = {0.25, -1}});
    tick();
    EXPECT_EQ(foe.moved(), (Vec2{0, -1}));
    stage.set_intent(foe.id(), {.way = {1, 1}});
    tick(2);
    EXPECT_EQ(foe.moved(), (Vec2{0, 1}));
}

TEST_F(Controllers, AGamesOwnHasItsStepsAroundTheWorldsAndANudgeLastsForOne) {
    const Actor actor = box({});
    stage.control(actor.id(), StepLogger{}, no_player);
    tick();
    stage.set_intent(actor.id(), {.dash = true});
    tick(2);
    actor.set(state::dying);
    tick();
    EXPECT_EQ(play.log, "-2 D2 d2 -2 ");
    EXPECT_EQ(actor.thrust(), Vec2{});
}

TEST_F(Controllers, APlayerDashesOnceTheGameBindsThatAction) {
    InputCollector keys{ControlMap().bind("dash", {Key::c})};
    keys.set_button(Key::c, true);
    const InputFrame frame = keys.take_frame();
    EXPECT_TRUE(intent_of(Input(keys.map(), frame)).dash.pressed);
    EXPECT_FALSE(intent_of(Input(ControlMap(), frame)).dash.held);
}

TEST_F(Controllers, OneIsCopiedWithTheStageAndCanBeReachedByItsType) {
    const ActorId id = box({}).id();
    stage.control(id, StepLogger{});
    tick();
    Stage copy = stage;
    tick();
    EXPECT_EQ(stage.controller<StepLogger>(id).steps, 2);
    EXPECT_EQ(copy.controller<StepLogger>(id).steps, 1);
    EXPECT_REFUSED(stage.controller<TopDownController>(id), "StepLogger, not a TopDownController");
    stage.control(id, {});
    EXPECT_EQ(stage.find_controller<StepLogger>(id), nullptr);
    EXPECT_REFUSED(stage.set_intent(id, {}), "has no controller");
    EXPECT_REFUSED(stage.control(id, Platformer{.jump_cut = 2}), "jump_cut");
    EXPECT_REFUSED(stage.control(id, TopDown{}, -2), "player");
}

TEST_F(Controllers, SettingsCanBeChangedWhileTheGameRuns) {
    const Actor foe = enemy();
    stage.controller<PlatformerController>(foe.id()).settings.jump_height = 55;
    stage.set_intent(foe.id(), {.jump = true});
    EXPECT_NEAR(peak_of(foe, 60), 55, 0.1);
}

TEST_F(Controllers, AWrapperGivesThePlatformerOneMoreJump) {
    const Actor foe = enemy({});
    stage.control(foe.id(), DoubleJumper{}, no_player);
    int jumps = 0;
    for (int i = 0; i < 45; ++i) {
        stage.set_intent(foe.id(), {.jump = i % 15 != 0});
        tick();
        jumps += stage.jumped(foe.id()) ? 1 : 0;
    }
    EXPECT_EQ(jumps, 2);
}

TEST_F(Controllers, AStepCanRemoveItsActorOrReplaceItsOwnController) {
    const std::array<void (*)(Actor), 3> deeds{
        [](Actor self) { self.remove(); }, [](Actor self) { self.stage().control(self.id(), {}); },
        [](Actor self) { self.stage().control(self.id(), TopDown{}); }};
    for (const auto deed : deeds) {
        const ActorId id = box({}).id();
        stage.control(id, Quitter{deed});
        play.log.clear();
        tick();
        EXPECT_EQ(play.log, "still here after the deed was done");
        EXPECT_EQ(stage.find_controller<Quitter>(id), nullptr);
    }
}

TEST_F(Controllers, AGameWithAForceOfItsOwnCanDeclineTheDefaultGravity) {
    const Actor foe = enemy();
    tick();
    stage.world().add_force([](Subjects bodies, double dt) {
        bodies.for_each(
            [&](Subject each) { each.set_velocity(each.velocity() + Vec2{0, 500 * dt}); });
    });
    stage.use_own_gravity(500);
    stage.set_intent(foe.id(), {.jump = true});
    EXPECT_NEAR(peak_of(foe, 60), 40, 0.1);
    EXPECT_EQ(stage.world().find_force<DefaultGravity>(), nullptr);
}

} // namespace troupe::test
