#include "ui/screen.hpp"

namespace troupe::test {
namespace {

struct BoxedTalk {
    DialogueBox box;
    TROUPE_FIELDS(box)

    explicit BoxedTalk(DialogueDef def = {}) : box(std::move(def)) {}
    void tick(Context& ctx) { box.tick(ctx); }
    void draw(Canvas& canvas) const { box.draw(canvas); }
};

Picture plain_portrait(int side) {
    Image image({side, side});
    Canvas(image).clear(green);
    return Picture(std::move(image));
}

struct TalkingHand : testing::TestWithParam<Hand> {
    TestRun<BoxedTalk> run;

    /// With a click or a tap at that place.
    void press(Point at = {5, 5}) {
        if (GetParam() == Hand::mouse) run.move_mouse(at);
        if (GetParam() == Hand::finger) {
            run.tap(at);
        } else {
            run.press(std::array<Source, 3>{Key::space, Pad::a, Mouse::left}.at(
                static_cast<std::size_t>(GetParam())));
        }
        run.step(2);
    }
    void pick(Color color) {
        if (GetParam() <= Hand::pad)
            run.press(GetParam() == Hand::pad ? Source(Pad::down) : Source(Key::down));
        run.step();
        press(middle_of(find_color(run.frame(), color)));
    }
};

} // namespace

TEST(DialogueChoices, TheFocusedOneIsWhollyInViewOnASmallCanvas) {
    TestRun<BoxedTalk> run({{.size = {160, 90}}});
    run->box.say(run.context(), "Mira the wandering seller of potions",
                 "A sword costs five pieces of gold, good and ringing ones.", plain_portrait(16));
    run->box.offer(
        run.context(),
        {{markup("I will buy it at once, and with a [color=#0000ff]smile[/color]")}, {"No"}});
    run.step(120);
    ASSERT_TRUE(run->box.typed());
    EXPECT_GE(find_color(run.frame(), blue).height, 6);
}

TEST(DialogueChoices, ALineCanShowThePromptOfAnActionThatOnlyMenusHave) {
    const auto drawn = [](const std::string& action) {
        TestRun<BoxedTalk> run;
        run->box.say(run.context(), "", markup("[action={0}/]", action));
        run.step(9);
        return run.frame();
    };
    EXPECT_FALSE(drawn("next_tab") == drawn("previous_tab"));
}

TEST_P(TalkingHand, FinishesAPageTurnsItAndChoosesButNotWhatIsDisabled) {
    EXPECT_TRUE(run->box.done());
    run->box.say(run.context(), "Owl", "Who goes there, so late?\n\nWell, what do you want?");
    run->box.offer(run.context(), {{"Nothing"},
                                   {markup("[color=#ff0000]Gold[/color]"), true},
                                   {markup("[color=#0000ff]Help[/color]")}});
    run.step();
    press();
    press();
    EXPECT_FALSE(run->box.typed());
    EXPECT_TRUE(find_color(run.frame(), blue).empty());
    press();
    EXPECT_TRUE(run->box.typed());
    pick(red);
    EXPECT_FALSE(run->box.done());
    pick(blue);
    EXPECT_TRUE(run->box.done());
    EXPECT_EQ(run->box.chosen(), 2);
}

INSTANTIATE_TEST_SUITE_P(DialogueBoxes, TalkingHand, every_hand(), name_of_hand);

TEST(DialogueBoxes, CloseIfNoChoiceCanBeMadeAndIgnoreThePressOfTheTickThatOpensThem) {
    TestRun<BoxedTalk> run;
    run->box.offer(run.context(), {{"Gold", true}});
    for (const bool done : {false, true}) {
        run.press("jump");
        run.step();
        EXPECT_EQ(run->box.done(), done);
    }
    EXPECT_FALSE(run->box.chosen());
}

TEST(DialogueBoxes, ShowEveryLetterAndThePortraitOnAnyCanvasAtEitherEnd) {
    const auto count_red = [](const Image& image) {
        return std::ranges::count(image.pixels(), to_pixel(red));
    };
    std::string speech;
    for (int i = 0; i < 12; ++i) speech += "The owl has seen a light. ";
    Image whole({2000, 20});
    Canvas(whole).text({}, speech, {.color = red});

    for (const Size size : {Size{160, 90}, {90, 160}, {320, 180}, {360, 640}, {640, 360}}) {
        const bool top = size.width > 200;
        TestRun<BoxedTalk> run({{.size = size}}, DialogueDef{.theme = {.text = red}, .top = top});
        run->box.say(run.context(), "The Owl of the Moor", speech, plain_portrait(64));
        run.step();
        std::ptrdiff_t seen = 0;
        for (int page = 0; page < 40 && !run->box.done(); ++page) {
            run.press("jump");
            run.step();
            const Image frame = run.frame();
            seen += count_red(frame);
            const Area portrait = find_color(frame, green);
            ASSERT_TRUE(!portrait.empty() && portrait.width == portrait.height);
            const Area panel = find_color(frame, Theme().panel);
            ASSERT_LE(top ? panel.y : size.height - panel.bottom(), 4);
            run.press("jump");
            run.step();
        }
        EXPECT_EQ(seen, count_red(whole)) << size.width;
    }
}

TEST(DialogueBoxes, ScrollToChoicesThatDoNotFit) {
    TestRun<BoxedTalk> run({{.size = {160, 90}}});
    std::vector<DialogueChoice> choices(8, {"A choice that is too long for one line of this box"});
    choices.push_back({markup("[color=#0000ff]Last[/color]")});
    run->box.say(run.context(), "Owl", "Well?");
    run.step(20);
    run->box.offer(run.context(), choices);
    run.step();
    for (int step = 0; step < 8; ++step) {
        run.press("down");
        run.step();
    }
    EXPECT_FALSE(find_color(run.frame(), blue).empty());
    run.press("jump");
    run.step();
    EXPECT_EQ(run->box.chosen(), 8);
}

} // namespace troupe::test
