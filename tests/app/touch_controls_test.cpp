#include "input/touch_panel.hpp"
#include "support/expect.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

using Shown = TouchControl::Shown;

/// A game whose tick is the test's.
struct Asker {
    std::function<void(Context&)> ask = [](Context& /*ctx*/) {};
    mutable std::string prompts;

    void tick(Context& ctx) const { ask(ctx); }
    void draw(Canvas& /*canvas*/) const {
        prompts = prompt("jump").name + "|" + prompt("action").name + "|" + prompt("left").name +
                  "|" + prompt("click").name;
    }
};

struct AskerPause {
    Menu menu;

    void tick(Context& ctx) {
        menu.begin(ctx);
        if (menu.button(ctx, "Resume") || menu.cancelled()) scenes(ctx).pop();
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct AskerLevel {
    static void tick(Context& ctx) {
        ctx.input().direction();
        if (ctx.input().pressed("start")) scenes(ctx).push<AskerPause>();
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct IdleController {
    static void before_step(Actor /*actor*/, const Intent& /*intent*/, Context& /*ctx*/) {}
};

template <class Game = Asker>
struct Phone {
    explicit Phone(const Settings& settings = {})
        : run({.settings = settings}), panel(settings.touch, settings.controls, settings.rate) {}

    /// The labels that are shown after that many ticks.
    std::string after(int ticks) {
        while (ticks-- > 0) {
            detail::InputUse use;
            const detail::InputUseScope scope(&use);
            run.step();
            panel.update(use);
        }
        std::string labels;
        for (const TouchControl& control : panel.shown()) labels += control.label + ",";
        return labels;
    }

    TestRun<Game> run;
    detail::TouchPanel panel;
};

template <class Controller>
std::string controls_for(Controller controller, int player = 0) {
    Phone phone({.controls = ControlMap().bind("dash", {Key::c})});
    Stage stage;
    stage.control(stage.spawn({.box = Rect{0, 0, 8, 8}}).id(), controller, player);
    phone.run->ask = [&](Context& ctx) { stage.tick(ctx); };
    return phone.after(1);
}

} // namespace

TEST(TouchControls, ThereIsOneForEachActionThatTheFirstPlayerIsAskedAbout) {
    Phone phone({.controls = ControlMap().bind("open_map", {Key::m}).bind("fire", {Mouse::left})});
    EXPECT_EQ(phone.after(1), "");
    phone.run->ask = [](Context& ctx) {
        for (const char* action : {"up", "back", "open_map", "click", "fire"})
            ctx.input().held(action);
        ctx.input().pressed("jump", 1);
        ctx.input().for_menus().pressed("next_tab");
        ctx.input().aim();
    };
    EXPECT_EQ(phone.after(1), "Left stick,Right stick,Back,Open map,Next tab,");
}

TEST(TouchControls, AButtonOutlastsACooldownAndGoesSoonWhenNothingIsRead) {
    Phone phone;
    phone.run->ask = [](Context& ctx) {
        ctx.input().direction();
        if (ctx.tick() % 150 == 0) ctx.input().pressed("action");
    };
    for (int tick = 0; tick < 400; ++tick) ASSERT_EQ(phone.after(1), "Left stick,Action,");
    phone.run->ask = [](Context& ctx) { ctx.input().direction(); };
    EXPECT_EQ(phone.after(180), "Left stick,");
    phone.run->ask = [](Context& /*ctx*/) {};
    EXPECT_EQ(phone.after(20), "Left stick,");
    EXPECT_EQ(phone.after(10), "");
}

TEST(TouchControls, ANewSceneHasItsOwnAtOnceAndAMenuNeedsOnlyBack) {
    Phone<ScenesFrom<AskerLevel>> phone;
    EXPECT_EQ(phone.after(5), "Left stick,Start,");
    phone.run.press("start");
    EXPECT_EQ(phone.after(2), "Back,");
    phone.run.press("down");
    EXPECT_EQ(phone.after(2), "Back,");
    phone.run.press("back");
    EXPECT_EQ(phone.after(2), "Left stick,Start,");
}

TEST(TouchControls, AControllerShowsTheButtonsThatItActsOn) {
    EXPECT_EQ(controls_for(TopDownController()), "Left stick,");
    EXPECT_EQ(controls_for(TopDownController({.dash = Dash()})), "Left stick,Dash,");
    EXPECT_EQ(controls_for(PlatformerController()), "Left stick,Jump,");
    EXPECT_EQ(controls_for(IdleController()), "Left stick,Jump,Action,Dash,");
    EXPECT_EQ(controls_for(PlatformerController(), 1), "");
}

TEST(TouchControls, ADialogueNeedsNoButtonAndKeepsItsBoxClear) {
    TestRun<Asker> run;
    DialogueBox box(run.context(), "Ada", "Hello");
    Image image({320, 180});
    Canvas canvas(image);
    detail::InputUse use;
    const detail::InputUseScope scope(&use);
    run->ask = [&](Context& ctx) { box.tick(ctx); };
    run.step(3);
    run.press("jump");
    run.step();
    box.draw(canvas);
    detail::TouchPanel panel({}, ControlMap(), 60);
    panel.update(use);
    EXPECT_THAT(panel.shown(), testing::IsEmpty());
    ASSERT_EQ(use.kept_clear.size(), 1);
    EXPECT_TRUE(use.kept_clear[0].contains(Point{160, 160}));
    EXPECT_FALSE(use.kept_clear[0].contains(Point{160, 90}));
}

TEST(TouchControls, AGameNamesShowsAndHidesThem) {
    Phone phone({.touch = {{.action = "jump", .label = "Flap"},
                           {.action = "action", .shown = Shown::never},
                           {.action = "left"},
                           {.action = TouchControl::stick, .shown = Shown::never},
                           {.action = "start", .shown = Shown::always}}});
    phone.run->ask = [](Context& ctx) { intent_of(ctx.input()); };
    EXPECT_EQ(phone.after(1), "Left,Flap,Start,");
}

TEST(TouchControls, AWrongLayoutIsRefusedOnEveryMachine) {
    const auto start = [](std::vector<TouchControl> layout) {
        TestRun<Asker>({.settings = {.touch = std::move(layout)}}).step();
    };
    EXPECT_REFUSED(start({{.action = "jmup"}}), "is not an action");
    EXPECT_REFUSED(start({{.action = "jump"}, {.action = "jump"}}), "twice");
    EXPECT_REFUSED(start({{.action = "jump", .at = Vec2{280, 150}}}), "from 0,0 to 1,1");
    EXPECT_REFUSED(start({{.action = "jump", .size = 64}}), "from 0.5 to 2");
}

TEST(TouchControls, PromptsNameThemFromATouchUntilAKeyIsPressed) {
    TestRun<Asker> run({.settings = {.touch = {{.action = "action", .label = "Talk"}}}});
    const auto prompts = [&] {
        run.step();
        run.frame();
        return run->prompts;
    };
    run->ask = [](Context& ctx) { ctx.ask_for_text(); };
    run.tap({5, 5});
    EXPECT_EQ(prompts(), "Jump|Talk|←|Tap");
    run.type("a");
    run->ask = [](Context& /*ctx*/) {};
    EXPECT_EQ(prompts(), "Jump|Talk|←|Tap");
    run.press(Key::q);
    EXPECT_EQ(prompts(), "Space|X|←|Left click");
}

} // namespace troupe::test
