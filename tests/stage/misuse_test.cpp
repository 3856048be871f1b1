// What a game may do to a stage while it holds views of it, or from inside its own code.
#include "context/driver.hpp"
#include "stage/cast.hpp"

#include <functional>

namespace troupe::test {
namespace {

/// A game whose hooks all do one deed.
struct Meddling {
    std::unique_ptr<Stage> stage = std::make_unique<Stage>();
    std::function<void()> deed;

    void tick(Context& ctx) const { stage->tick(ctx); }
};

Meddling* meddling = nullptr; // for the hooks that get no context
void meddle() { meddling->deed(); }

struct Lair {
    const char* name;
    void (*set)(Actor);
};

struct MeddlingController {
    static void before_step(Actor /*actor*/, const Intent& /*intent*/, Context& /*ctx*/) {
        meddle();
    }
};

constexpr std::array lairs{
    Lair{"controller", [](Actor a) { a.stage().control(a.id(), MeddlingController{}); }},
    Lair{"movement",
         [](Actor a) {
             a.hooks().movement = [](Actor, Context&) {
                 meddle();
                 return Movement::skip;
             };
         }},
    Lair{"collide",
         [](Actor a) { a.hooks().collide = [](Actor, Context&, const Contact&) { meddle(); }; }},
    Lair{"update", [](Actor a) { a.hooks().update = [](Actor, Context&) { meddle(); }; }},
    Lair{"face", [](Actor a) { a.hooks().face = [](Actor, Context&) { meddle(); }; }},
    Lair{"frame",
         [](Actor a) { a.hooks().change_frame = [](Actor, Context&, FrameEvent) { meddle(); }; }},
    Lair{"render", [](Actor a) { a.hooks().render = [](ActorView, Canvas&, Point) { meddle(); }; }},
    Lair{"handler",
         [](Actor a) { a.stage().on(a.id(), "jump", [](Actor, Context&) { meddle(); }); }},
    Lair{"timer", [](Actor a) { a.every(1, [](Actor, Context&) { meddle(); }); }},
    Lair{"stage timer", [](Actor a) { a.stage().every(1, [](Stage&, Context&) { meddle(); }); }},
    Lair{"force",
         [](Actor a) { a.stage().world().add_force([](Subjects, double) { meddle(); }); }}};

/// What comes of doing the deed from there, in a tick and a draw.
std::string outcome(const Lair& lair, const std::function<void(Meddling&, Actor, Context&)>& deed) {
    Context ctx;
    Meddling game;
    meddling = &game;
    Stage& stage = *game.stage;
    const Actor actor = stage.spawn(stage.add_character(Cast::runner()), {});
    for (int i = 0; i < 2; ++i) stage.spawn({.box = Rect{0, 0, 4, 4}, .tags = stage.tag("a")});
    lair.set(actor);
    game.deed = [&] { deed(game, actor, ctx); };
    InputCollector keys{ControlMap()};
    keys.set_button(Key::space, true);
    const std::string error = error_of([&] {
        detail::ContextDriver::tick(ctx, game, keys.take_frame());
        Image image({8, 8});
        Canvas canvas(image);
        stage.draw(canvas);
    });
    meddling = nullptr;
    return std::string(lair.name) + ": " + error;
}

} // namespace

using StageValue = Cast;

TEST(StageMisuse, NoHookTimerOrForceCanTickStepReplaceOrDestroyWhatCalledIt) {
    for (const Lair& lair : lairs) {
        EXPECT_THAT(
            outcome(lair, [](Meddling& game, Actor, Context& ctx) { game.stage->tick(ctx); }),
            HasSubstr("own tick"));
        EXPECT_THAT(
            outcome(lair, [](Meddling& game, Actor, Context&) { game.stage->world().step(); }),
            HasSubstr("step a copy"));
        EXPECT_THAT(outcome(lair, [](Meddling& game, Actor, Context&) { *game.stage = Stage(); }),
                    HasSubstr("cannot be replaced"));
        EXPECT_THAT(
            outcome(lair, [](Meddling& game, Actor, Context&) { game.stage->world() = World(); }),
            HasSubstr("cannot be replaced"));
        EXPECT_THAT(outcome(lair, [](Meddling& game, Actor, Context&) { game.stage.reset(); }),
                    HasSubstr("was destroyed"));
        EXPECT_THAT(outcome(lair,
                            [](Meddling& game, Actor self, Context&) {
                                game.stage.reset();
                                self.remove();
                            }),
                    HasSubstr("has been destroyed"));
    }
}

TEST(StageMisuse, AnyOfThemCanSpawnRemoveAddForcesAndTakeOrStepACopy) {
    for (const Lair& lair : lairs) {
        bool done = false;
        EXPECT_THAT(outcome(lair,
                            [&](Meddling& game, Actor self, Context& ctx) {
                                if (std::exchange(done, true)) return;
                                Stage copy = std::move(*game.stage);
                                copy.tick(ctx);
                                self.remove();
                                for (int i = 0; i < 100; ++i) {
                                    self.stage().spawn({});
                                    self.stage().world().add_force(Drag{});
                                }
                            }),
                    HasSubstr("nothing was thrown"));
        EXPECT_TRUE(done) << lair.name;
    }
}

TEST_F(StageValue, AnActorKeptAcrossAnAssignmentNamesWhoeverHasItsId) {
    const Actor actor = box({1, 2});
    const ActorView view = actor;
    const Stage saved = stage;
    stage = Stage();
    EXPECT_REFUSED(actor.position(), "has been removed");
    EXPECT_REFUSED(view.state(), "has been removed");
    EXPECT_TRUE(actor.touching().empty());
    stage.world().spawn({}); // a plain body with the same id
    EXPECT_REFUSED(actor.layer(), "has been removed");
    EXPECT_REFUSED(actor.set(state::dead), "has been removed");
    EXPECT_REFUSED(actor.data<int>(), "has been removed");
    stage = saved;
    EXPECT_EQ(view.position(), (Vec2{1, 2}));
}

TEST_F(StageValue, AWalkEndsWhenItIsReplaced) {
    for (int i = 0; i < 3; ++i) box({}, "door");
    const Stage next = stage;
    for (const Actor door : stage.tagged("door")) {
        door.remove();
        stage = next;
        play.log += "through ";
    }
    EXPECT_EQ(play.log, "through ");
}

TEST_F(StageValue, OneThatWasMovedFromIsAsGoodAsNew) {
    const Actor actor = add(runner());
    EXPECT_EQ(Stage(std::move(stage)).actors().size(), 1);
    EXPECT_EQ(hash_of(play.stage), hash_of(Stage()));
    EXPECT_REFUSED(actor.name(), "has been removed");
    add(runner());
    tick();
    EXPECT_FALSE(find_color(drawn(), white).empty());
}

TEST_F(StageValue, ACopyMadeInATickHasNobodyFrozenAndAllItsTimers) {
    for (const Lair& lair : lairs) {
        Meddling game;
        meddling = &game;
        Stage& here = *game.stage;
        const CharacterId character = here.add_character(runner());
        const Actor skipper = here.spawn(character, {});
        skipper.hooks().movement = [](Actor, Context&) { return Movement::skip; };
        const Actor rester = here.spawn({.character = character, .layer = 1});
        rester.steer({1, 0});
        here.spawn({.box = Rect{0, 0, 4, 4}, .tags = here.tag("a")});
        lair.set(here.spawn(character, {}));
        std::optional<Stage> copy;
        game.deed = [&] { copy = here; };
        here.tick(ctx, {0});
        if (!copy) continue; // a handler or a render hook

        int calls = 0;
        game.deed = [&] { ++calls; };
        for (int i = 0; i < 10; ++i) copy->tick(ctx);
        EXPECT_FALSE((*copy)[skipper.id()].is_frozen()) << lair.name;
        EXPECT_EQ((*copy)[rester.id()].position().x, 10) << lair.name;
        EXPECT_GE(calls, lair.name == std::string("frame") ? 1 : 10) << lair.name;
    }
    meddling = nullptr;
}

TEST_F(StageValue, AHooksOwnFreezingOutlastsATickThatWasSkipped) {
    const Actor actor = box({});
    actor.hooks().movement = [](Actor, Context&) { return Movement::skip; };
    actor.after(1, [](Actor self, Context&) { self.set_frozen(true); });
    tick();
    EXPECT_TRUE(actor.is_frozen());
}

TEST_F(StageValue, ATimerOrATweenThatThrowsGoesOnInStep) {
    stage.every(2, [](Stage& here, Context& now) {
        log_of(now) += fmt::format("a{} ", here.ticks());
        if (here.ticks() == 2) throw Error("once");
    });
    stage.every(
        1, [](Stage& here, Context& now) { log_of(now) += fmt::format("b{} ", here.ticks()); });
    const Actor actor = box({});
    actor.tween({0, 3, 3}, [](Actor self, double value) {
        self.data<double>() = value;
        if (value == 1) throw Error("twice");
    });
    EXPECT_REFUSED(tick(), "twice");
    EXPECT_REFUSED(tick(), "once");
    tick(2);
    EXPECT_EQ(play.log, "b1 a2 b3 a4 b4 ");
    EXPECT_EQ(actor.data<double>(), 3);
}

} // namespace troupe::test
