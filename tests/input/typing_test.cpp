#include "app/runner.hpp"
#include "context/driver.hpp"
#include "support/expect.hpp"

#include <troupe/input/script.hpp>
#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

struct Scribe {
    TextEdit line{20};
    int player = 0;
    bool is_open = true;
    int starts = 0;

    void tick(Context& ctx) {
        const Input input = ctx.input();
        if (input.pressed("start")) ++starts;
        if (input.pressed("action")) ctx.hit_stop(5);
        if (line.apply(input.typing(player))) is_open = false;
        if (is_open) ctx.ask_for_text({}, player);
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct Chooser {
    Menu menu;
    std::string chosen;

    void tick(Context& ctx) {
        menu.begin(ctx);
        for (const char* row : {"a", "b", "c"}) {
            if (menu.button(ctx, row)) chosen += row;
        }
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct Collected : testing::Test {
    InputCollector devices{ControlMap()};
    InputFrame frame;

    Input next() {
        frame = devices.take_frame();
        return {devices.map(), frame};
    }
    void ask(std::initializer_list<TextRequest> requests = {{}}) {
        devices.set_text_requests({requests.begin(), requests.size()});
    }
    void tap(Source source) {
        devices.set_button(source, true);
        devices.set_button(source, false);
    }
    Input after(std::string_view script) {
        ask();
        InputScript(script, "in.txt", devices.map()).play(0, devices);
        return next();
    }
};

std::string shown(const TextEdit& line) {
    return fmt::format("{}|{}", line.before_caret(), line.after_caret());
}

std::string cleaned(std::string_view text) {
    Typing typing;
    typing.add(text);
    return typing.packed();
}

} // namespace

TEST(TypedText, IsValidUtf8OnOneLineWithNoControls) {
    EXPECT_EQ(cleaned("\r\nZoé\r\n\r\nle\tBref\n"), "Zoé le Bref");
    EXPECT_EQ(cleaned("a\x01\x07\x1b\x7f\u009b\ufeffz"), "az");
    EXPECT_EQ(cleaned("a\xc0\x8a\xed\xa0\x80\xf4\x90\x80\x80\xff\xe2\x82z\xc3"), "az");
}

TEST(TypedText, AHugePasteIsCutBetweenCharactersAndTheEnterAfterItIsHeard) {
    std::string paste;
    for (int i = 0; i < 100'000; ++i) paste += "e\u0301";
    Typing typing;
    typing.add(paste);
    typing.add(EditKey::enter);
    EXPECT_EQ(typing.text(), paste.substr(0, 4095));
    EXPECT_TRUE(typing.pressed(EditKey::enter));
}

TEST(TextEdits, MoveDeleteAndCountByWholeCharacters) {
    for (const std::string one :
         {"é", "e\u0301", "日", "🇫🇷", "👩🏽\u200d🚀", "\u1112\u1161\u11ab", "กี้"}) {
        TextEdit line(3, fmt::format("{0}{0}{0}{0}", one));
        EXPECT_EQ(line.length(), 3);
        line.press(EditKey::left);
        line.press(EditKey::backspace);
        EXPECT_EQ(shown(line), fmt::format("{0}|{0}", one));
        line.insert("xy");
        line.press(EditKey::home);
        line.press(EditKey::del);
        line.press(EditKey::right);
        EXPECT_EQ(shown(line), "x|" + one);
        line.set_caret(2);
        EXPECT_EQ(shown(line), fmt::format("x{}|", one));
    }
    EXPECT_REFUSED(TextEdit(0), "from 1 to 10,000");
}

TEST(TextEdits, AMarkNeverStandsAloneOrOnTheWrongLetter) {
    TextEdit line(2, "\u0301ab");
    line.insert("\u0301");
    line.insert("e");
    line.insert("\u0302");
    EXPECT_EQ(line.text(), "ab\u0301");
    line.press(EditKey::end);
    for (int i = 0; i < 1000; ++i) line.insert("\u0301");
    EXPECT_EQ(line.text().size(), 64);
}

TEST(TypingRuns, TextAndKeysApplyInOrderUpToTheKeyThatLeaves) {
    TestRun<Scribe> run;
    run.type("too soon");
    run.step();
    run.compose("に");
    run.type(EditKey::enter);
    run.step(3);
    EXPECT_TRUE(run->is_open && run->line.composing() == "に" && run->line.text().empty());
    run.type("Zoe");
    run.type(EditKey::backspace);
    run.type("é");
    run.press(Key::enter);
    run.type("too late");
    run.step(3);
    EXPECT_EQ(run->line.text(), "Zoé");
    EXPECT_TRUE(!run->is_open && run->starts == 0 && run->line.composing().empty());
    run.press(Key::enter);
    run.step();
    EXPECT_EQ(run->starts, 1);
}

TEST(TypingRuns, WhatIsTypedDuringAHitStopArrivesOnceAndInOrder) {
    TestRun<Scribe> run;
    run->player = 1;
    run.press("action");
    run.step();
    for (const char* text : {"a", "b", "c"}) {
        run.type(text, 1);
        run.type("x");
        run.step();
    }
    run.type(EditKey::backspace, 1);
    EXPECT_EQ(run->line.text(), "");
    run.step(10);
    EXPECT_EQ(run->line.text(), "ab");
}

TEST_F(Collected, ARewindAsksForTextAgainAndTypesTheSame) {
    detail::Runner runner(detail::Session({}, nullptr, detail::maker_of<Scribe>()));
    const auto play = [&](std::string_view script) {
        runner.add_input({after(script).frame()});
        runner.play();
    };
    const auto is_asking = [&] {
        return !detail::ContextDriver::text_requests(runner.session().context()).empty();
    };
    play("0 type Zo");
    const detail::Session early = runner.session();
    play("0 type é");
    play("");
    play("0 edit enter");
    EXPECT_FALSE(is_asking());
    runner.go_back(early);
    EXPECT_TRUE(is_asking());
    runner.catch_up(4);
    EXPECT_EQ(static_cast<detail::GameOf<Scribe>&>(runner.session().game()).game.line.text(),
              "Zoé");
}

TEST_F(Collected, TypingReleasesKeysWhichStayDeadUntilTheyGoUpWhilePadsAndTheMouseWork) {
    devices.connect_pad(1, "");
    devices.set_button(Key::right, true);
    next();
    ask();
    devices.set_button(Key::enter, true);
    devices.set_button(Mouse::left, true);
    devices.set_pad_button(1, Pad::a, true);
    const Input input = next();
    EXPECT_TRUE(input.released("right") && input.pressed("click") && input.pressed("jump"));
    EXPECT_FALSE(input.held("start") || input.for_menus().held("start"));
    EXPECT_EQ(input.any_pressed(), Source(Mouse::left));
    ask({});
    devices.set_button(Key::enter, true);
    EXPECT_FALSE(next().held("start"));
    devices.set_button(Key::enter, false);
    tap(Key::enter);
    EXPECT_TRUE(next().pressed("start"));
}

TEST_F(Collected, ALaterPlayerWithAPadLeavesTheKeyboardToTheFirst) {
    ask({{.player = 2}, {.player = 1}});
    EXPECT_EQ(devices.keyboard_request(), TextRequest{.player = 1});
    devices.use_device(Source::Device::pad, 1);
    ask({{.player = 1}});
    tap(Key::space);
    EXPECT_TRUE(next().pressed("jump"));
}

TEST_F(Collected, APadIsInUseUntilAKeyIsPressedOrTextIsTyped) {
    devices.connect_pad(1, "");
    EXPECT_TRUE(next().uses_pad());
    tap(Key::q);
    EXPECT_FALSE(next().uses_pad());
    EXPECT_TRUE(after("0 use pad").uses_pad());
    EXPECT_FALSE(after("0 type a").uses_pad());
}

TEST_F(Collected, EachLandingAndLiftingIsSeenAtItsOwnPlaceHoweverQuick) {
    const Input tapped =
        after("0 touch 1 2\n0 lift\n0 touch 30 40\n0 drag 30 50\n0 drag 30 60\n0 lift");
    EXPECT_TRUE(tapped.uses_touch() && tapped.pressed("click") && tapped.released("click"));
    EXPECT_EQ(tapped.mouse(), (Point{1, 2}));
    const Input landed = next();
    EXPECT_TRUE(landed.pressed("click") && !landed.released("click"));
    EXPECT_EQ(landed.mouse(), (Point{30, 40}));
    const Input lifted = next();
    EXPECT_TRUE(lifted.released("click") && lifted.mouse() == (Point{30, 60}));
    EXPECT_TRUE(next().uses_touch());
    EXPECT_FALSE(after("0 mouse 5 5").uses_touch());
}

TEST_F(Collected, TapsThatNoTickWasToSeeAreAllForgotten) {
    for (int i = 0; i < 500; ++i) {
        devices.touch({i, i});
        devices.lift();
    }
    devices.forget_taps();
    EXPECT_FALSE(next().held("click"));
}

TEST_F(Collected, AnInputFileTypesItsTextAsItStands) {
    EXPECT_EQ(after("0 TYPE  Zoé  le Bref \t# a name").typing().text(), "Zoé  le Bref");
    EXPECT_EQ(after(R"(0 type " ""No"" #1 " # quoted)").typing().text(), R"( "No" #1 )");
    EXPECT_THAT(after("0 type down\n0 edit down").typing().strokes(),
                ElementsAre(Typing::Stroke{"down"}, Typing::Stroke{.key = EditKey::down}));
    EXPECT_REFUSED(after("0 type Room #1"), "in.txt:1: put text that has a # in quotes");
    EXPECT_REFUSED(after("0 type Zo\xe9"), "save the file as UTF-8");
    EXPECT_REFUSED(after("0 type \"a"), "no closing quote");
    EXPECT_REFUSED(after("0 type"), "expected some text");
    EXPECT_REFUSED(after("0 type " + std::string(5000, 'a')), "at most 4,096 bytes");
    EXPECT_REFUSED(after("0 edit bakspace"), "did you mean \"backspace\"?");
    devices.set_map(ControlMap().bind("type", {}));
    EXPECT_TRUE(after("0 type down").pressed("type"));
}

TEST(MenuInput, BindingJumpToUpDoesNotMakeUpChooseARow) {
    TestRun<Chooser> run;
    run.context().rebind("jump", Key::up);
    run.step(2);
    for (const Key key : {Key::up, Key::space}) {
        run.press(key);
        run.step();
    }
    EXPECT_EQ(run->chosen, "c");
    run.context().rebind("jump", Key::j);
    run.step();
    run.press(Key::j);
    run.step();
    run.press("jump");
    run.step();
    EXPECT_EQ(run->chosen, "ccc");
}

TEST(MenuInput, WorksInAGameThatHasUnboundOrRedefinedItsActions) {
    ControlMap controls;
    controls.clear("down").clear("start").clear("jump").bind("jump", {Key::down, Pad::down});
    TestRun<Chooser> run({.settings = {.controls = controls}});
    run.step();
    for (const Source source :
         std::initializer_list<Source>{Key::down, Key::enter, Pad::down, Pad::a}) {
        run.press(source);
        run.step();
    }
    EXPECT_EQ(run->chosen, "bc");
}

TEST_F(Collected, PlayersWhoShareAKeyboardKeepTheirOwnKeysInMenus) {
    devices = InputCollector(ControlMap()
                                 .unbind({Key::up, Key::enter})
                                 .bind("up", {Key::up}, 1)
                                 .bind("jump", {Key::enter}, 1));
    devices.set_map(ControlMap(devices.map()).rebind("jump", Key::w, 1));
    tap(Key::up);
    tap(Key::enter);
    const Input second = next().for_menus();
    EXPECT_TRUE(second.pressed("up", 1) && second.pressed("jump", 1));
    EXPECT_FALSE(second.pressed("up") || second.pressed("start"));
    tap(Key::w);
    const Input first = next().for_menus();
    EXPECT_TRUE(first.pressed("up") && !first.pressed("jump", 1));
}

TEST_F(Collected, TabsAreOnlyTheMenusAndSurviveAHitStopAndARewind) {
    devices.set_map(ControlMap().bind("fire", {Key::f}));
    tap(Key::f);
    const Input fired = next().for_menus();
    EXPECT_TRUE(fired.pressed("fire") && !fired.pressed("previous_tab"));
    EXPECT_EQ(frame.players[0].menu_difference, ActionStates{});
    devices.set_button(Key::page_up, true);
    const Input input = after("0 next_tab down");
    EXPECT_TRUE(input.for_menus().pressed("previous_tab") && input.for_menus().pressed("next_tab"));
    EXPECT_FALSE(input.pressed("fire"));
    InputFrame missed = devices.take_frame();
    InputFrame rewound = missed;
    EXPECT_FALSE(Input(devices.map(), missed).for_menus().pressed("next_tab"));
    missed.add_missed(frame);
    rewound.add_changes_since({});
    for (const InputFrame& later : {missed, rewound})
        EXPECT_TRUE(Input(devices.map(), later).for_menus().pressed("next_tab"));
}

} // namespace troupe::test
