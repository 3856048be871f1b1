#include "support/art.hpp"
#include "support/expect.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

struct Card {
    Color color = red;
    int ticks = 0;
    int hooks = 0;
    Stage stage;

    Card() {
        stage.every(1, [](Stage&, Context& ctx) { ++ctx.game<Card>().hooks; });
    }
    explicit Card(Color own) : Card() { color = own; }

    void tick(Context& ctx) {
        ++ticks;
        stage.tick(ctx);
        const Input input = ctx.input();
        if (input.pressed("up")) scenes(ctx).push<Card>(green);
        if (input.pressed("down")) scenes(ctx).pop();
        if (input.pressed("right")) scenes(ctx).go<Card>(blue);
        if (input.pressed("start"))
            scenes(ctx).push<Options>(Theme{}, Options::Rows{{"Jump", "jump"}});
        if (input.pressed("action")) scenes(ctx).push<Dialogue>("Owl", "Héllo\n\n1\n2\n3\n4");
    }
    void draw(Canvas& canvas, double /*slice*/) const {
        canvas.dot({color == green ? 1 : 0, 0}, color);
    }
};

struct Stack : testing::Test {
    TestRun<ScenesFrom<Card>> run;

    template <class What>
    void tap(What what, int ticks = 1) {
        run.press(what);
        run.step(ticks);
    }
    Card& top() { return *run->find<Card>(); }
    Color pixel(int x) const { return run.frame().at({x, 0}); }
    Area highlight() const { return find_color(run.frame(), Theme().accent); }
};

} // namespace

TEST_F(Stack, OnlyTheTopSceneTicksAndAllAreDrawn) {
    tap("up", 5);
    EXPECT_TRUE(top().ticks == 4 && top().hooks == 4);
    EXPECT_TRUE(pixel(0) == red && pixel(1) == green);
    Scenes copy = run.game();
    tap("down");
    EXPECT_EQ(top().ticks, 1);
    EXPECT_EQ(copy.find<Card>()->color, green);
    tap("down");
    EXPECT_TRUE(run.context().quitting());
}

TEST_F(Stack, GoingFadesOutReplacesAllAndFadesIn) {
    tap("up");
    tap("right", 8);
    EXPECT_THAT(pixel(0).r, AllOf(testing::Gt(100), testing::Lt(155)));
    EXPECT_EQ(top().ticks, 1);
    run.step(8);
    EXPECT_EQ(pixel(0), black);
    run.step(15);
    EXPECT_TRUE(pixel(0) == blue && pixel(1) == black);
}

TEST_F(Stack, OptionsSlideByKeysAndByMouse) {
    tap("start");
    tap("left"); // in the menu's first tick
    EXPECT_EQ(run.context().volumes().music, 0.6);
    run.hold("left");
    run.step(60);
    run.release("left");
    EXPECT_EQ(run.context().volumes().music, 0);

    const Area first = highlight();
    run.move_mouse({first.right() - 28, first.bottom() + 5});
    run.hold("click");
    run.step();
    EXPECT_EQ(run.context().volumes().effects, 0.5);
    run.move_mouse({319, 0}); // a drag keeps its row
    run.step();
    EXPECT_EQ(run.context().volumes().effects, 1);
    tap(Pad::b);
    EXPECT_EQ(run->find<Options>(), nullptr);
}

TEST_F(Stack, OptionsRebindAKeyAndAButtonAndEscapeCancels) {
    const auto bound = [&](bool pad) { return run.context().controls().sources("jump", pad); };
    tap("start", 2);
    tap("down");
    tap("down");
    for (const Source source : {Source(Key::escape), Source(Key::down), Source(Pad::y)}) {
        tap(Key::enter);
        tap(source, 2);
    }
    EXPECT_THAT(bound(false), ElementsAre(Key::down));
    EXPECT_THAT(bound(true), ElementsAre(Pad::y));
    tap(Key::s);
    tap(Pad::y); // "Reset controls", by the new button
    EXPECT_THAT(bound(false), ElementsAre(Key::space, Key::z));
    EXPECT_EQ(Source(Key::keypad_0).name() + Source(Key::up).name() + Source(Key::zero).name(),
              "Num 0↑0");
}

TEST_F(Stack, ALongMenuScrollsToItsSelection) {
    run->push<Options>(Theme{}, Options::Rows(30, {"Jump", "jump"}));
    run.step(2);
    tap("up", 2);
    EXPECT_THAT(highlight().bottom(), AllOf(testing::Gt(150), testing::Lt(180)));
    run.press("jump", 1); // any player can
    run.step();
    EXPECT_EQ(run->find<Options>(), nullptr);
}

TEST_F(Stack, ADialogueTypesItsPagesAndThenGoes) {
    const auto typed = [&] { return find_color(run.frame(), Theme().text).width; };
    tap("action", 3);
    EXPECT_EQ(typed(), measure_text("Hé").width - 1);
    tap("jump");
    EXPECT_EQ(typed(), measure_text("Héllo").width - 1);
    for (int page = 0; page < 3; ++page) {
        ASSERT_NE(run->find<Dialogue>(), nullptr);
        tap("jump", 10);
    }
    EXPECT_EQ(run->find<Dialogue>(), nullptr);
}

} // namespace troupe::test
