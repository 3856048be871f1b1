#include "support/files.hpp"
#include "ui/screen.hpp"

#include <set>

namespace troupe::test {
namespace {

std::string many_words(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += "Einstellungen ";
    return text;
}

/// Has every kind of group, and is larger than any canvas here.
void ask_for_a_crowd(Ui& ui) {
    const auto buttons = [&](const std::string& prefix, int count) {
        for (int i = 0; i < count; ++i) ui.button(prefix + std::to_string(i));
    };
    ui.title("A title that is rather long");
    ui.row([&] { buttons("Row button ", 5); });
    ui.row([&] {
        ui.panel([&] { buttons("P", 2); });
        ui.list(12, [&](int i) { ui.button("L" + std::to_string(i), {.detail = "9"}); });
    });
    ui.label(many_words(12));
    ui.grid(9, [&] { buttons("Cell", 11); });
}

/// All its state is its own, so that a copy can be compared.
struct Workshop {
    Interface screen;
    std::string name;
    int tab = 0;
    int count = 30;
    double volume = 0;
    TROUPE_FIELDS(screen, name, tab, count, volume)

    void tick(Context& ctx) {
        Ui ui = screen.begin(ctx);
        if (ui.cancelled() || ui.tabs(tab, {"Things", "Slots"})) return;
        ui.field("Name", name, 8);
        if (ui.slider("Volume", volume)) return;
        ui.list(count,
                [&](int i) {
                    if (tab == 1) ui.slot(i, {.custom = i});
                    if (tab == 0 && ui.button(many_words(i % 3),
                                              {.tooltip = many_words(i), .question = "Sell?"}))
                        --count;
                },
                {.columns = 1 + 4 * tab});
        ui.window({.anchor = {1, 1}}, [&] { count += ui.button("+") ? 5 : 0; });
    }
    void draw(Canvas& canvas) const { screen.draw(canvas); }
};

} // namespace

TEST(Layouts, LetKeysReachEveryWidgetAndShowItWholeOnAnyCanvas) {
    for (const Size size : {Size{160, 90}, {90, 160}, {320, 180}, {640, 360}}) {
        ScreenUser user(Hand::keys, ask_for_a_crowd, size);
        Random random(1);
        const char* way = "down";
        std::set<std::string> reached;
        const std::size_t all = 5 + 2 + 12 + 11;
        for (int step = 0; step < 3000 && reached.size() < all; ++step) {
            if (random.between(0, 2) == 0)
                way = std::array{"up", "down", "left", "right"}.at(random.between(0, 3));
            user.run.press(way);
            user.run.step();
            const std::string label = user.focused();
            const auto area = user.run->screen.area_of(label);
            if (!area || area->height < 13) continue;
            ASSERT_EQ(intersect(*area, Area::of({}, size)), *area) << label;
            reached.insert(label);
        }
        EXPECT_EQ(reached.size(), all) << size.width << testing::PrintToString(reached);
    }
}

TEST(Layouts, WrapALongTranslationAndPutAControlUnderIt) {
    double volume = 1;
    const std::string label = many_words(2) + "X";
    ScreenUser user(Hand::keys,
                    [&](Ui& ui) {
                        ui.button("First");
                        ui.slider(label, volume, {}, {.color = red});
                    },
                    {100, 160});
    const Area row = user.area(label);
    EXPECT_EQ(row.height, 3 * 11 + 2);
    const Area ink = find_color(user.run.frame(), red);
    EXPECT_EQ(intersect(ink, row), ink);
    EXPECT_GT(ink.height, 27);
}

TEST(Layouts, ScrollThroughATextThatHasNothingToFocus) {
    for (const bool has_button : {false, true}) {
        ScreenUser user(Hand::pad,
                        [&](Ui& ui) {
                            if (has_button) ui.button("Top");
                            for (int line = 0; line < 30; ++line)
                                ui.label("Line " + std::to_string(line));
                            if (has_button) ui.button("Bottom");
                        },
                        {160, 90});
        for (int line = 0; line < 30; ++line) {
            const std::string label = "Line " + std::to_string(line);
            for (int tries = 0; tries < 2 && !user.run->screen.area_of(label); ++tries) user.down();
            ASSERT_TRUE(user.run->screen.area_of(label)) << label;
        }
    }
}

TEST(Layouts, LowerAListSoThatWhatFollowsItStaysInView) {
    ScreenUser user(Hand::keys,
                    [](Ui& ui) {
                        ui.list(500, [&](int i) { ui.button(std::to_string(i)); });
                        ui.button("Leave");
                    },
                    {160, 90});
    EXPECT_EQ(user.area("Leave").bottom(), 90 - 8);
    user.up();
    EXPECT_EQ(user.focused(), "Leave");
    user.up();
    EXPECT_EQ(user.focused(), "4");
}

TEST(Layouts, ScaleASkinAndFollowTheMouseThrough) {
    const Theme theme{.scale = 2,
                      .panel_skin = {picture_of("rrr rbr rrr")},
                      .focus_skin = {picture_of("ggg g.g ggg")}};
    bool chosen = false;
    ScreenUser user(Hand::mouse,
                    [&](Ui& ui) {
                        ui.button("First");
                        chosen = ui.button("Second") || chosen;
                    },
                    {320, 180}, {.theme = theme, .window = {.anchor = {0, 0}, .width = 120}});
    user.use("Second");
    EXPECT_TRUE(chosen);
    const Image frame = user.run.frame();
    EXPECT_EQ(text_of(Picture(frame).part({0, 0, 3, 3})), "rrr rrr rrb");
    EXPECT_EQ(find_color(frame, red).width, 120);
    EXPECT_EQ(find_color(frame, green), user.area("Second"));
    EXPECT_EQ(user.area("Second").height, 26);
}

TEST(Layouts, GiveTheGameAClippedCanvasForItsOwnCell) {
    ScreenUser user(Hand::keys, [](Ui& ui) { ui.slot(0, {.size = {30, 24}, .custom = 7}); });
    Image image({320, 180});
    Canvas canvas(image);
    user.run->screen.draw(canvas, [](Canvas& cell, const CustomCell& what) {
        EXPECT_TRUE(what.number == 7 && what.focused && what.size == (Size{30, 24}));
        cell.fill_rect({2, 0, 999, 999}, red);
    });
    const Area slot = user.run->screen.area_of_slot(0).value();
    EXPECT_EQ(find_color(image, red), (Area{slot.x + 2, slot.y, 28, 24}));
}

TEST(Skins, ComeFromASpritesSlice) {
    const Sprite sprite{.id = "skin",
                        .frames = {{picture_of("krrrr krbbr krrrr")}},
                        .boxes = {{"panel", {{.area = {1, 0, 4, 3}, .center = Area{1, 1, 2, 1}}}}}};
    Image image({5, 4});
    Canvas canvas(image);
    Skin::of(sprite, "panel").draw(canvas, image.area());
    EXPECT_EQ(text_of(image), "rrrrr rbbbr rbbbr rrrrr");
    EXPECT_REFUSED(Skin::of(sprite, "panle"), "did you mean \"panel\"");
}

TEST(Focusing, OutlivesAChangeOfTextAMessageAndWithKeysANewNeighbour) {
    std::string suffix;
    ScreenUser user(Hand::keys, [&](Ui& ui) {
        if (!suffix.empty()) ui.label("Saved.");
        if (suffix == "2") ui.button("Continue", {.key = 1});
        ui.button("Play" + suffix);
        ui.button("Quit" + suffix);
    });
    user.down();
    for (const char* next : {"1", "2"}) {
        suffix = next;
        user.run.step(2);
        EXPECT_EQ(user.focused(), "Quit" + suffix);
    }
}

TEST(Focusing, RepeatsWhenHeldTurnsPagesAndFallsBackWhenItsItemGoes) {
    int count = 1000;
    std::optional<int> sent;
    std::optional<int> at;
    ScreenUser user(Hand::pad, [&](Ui& ui) {
        at = ui.list(count, [&](int i) { ui.button(std::to_string(i)); },
                     {.rows = 5, .focus = sent});
    });
    user.run.hold("down");
    user.run.step(60);
    user.run.release("down");
    EXPECT_EQ(at, 8);
    user.press(Key::page_down, Pad::right_shoulder);
    user.run.step(9);
    EXPECT_EQ(at, 13);
    sent = 700;
    user.run.step(3);
    EXPECT_TRUE(at == 700 && user.run->screen.area_of("700"));
    count = 700;
    user.run.step(3);
    EXPECT_TRUE(at == 699 && user.run->screen.area_of("699"));
}

TEST(Focusing, PassesASliderThatHasANeighbourUntilItIsChosen) {
    int value = 5;
    ScreenUser user(Hand::pad, [&](Ui& ui) {
        ui.row([&] {
            ui.slider("Count", value, 0, 9);
            ui.button("Buy");
        });
    });
    user.right();
    EXPECT_EQ(user.focused(), "Buy");
    user.left();
    user.choose();
    user.right();
    user.choose();
    user.right();
    EXPECT_EQ(value, 6);
    EXPECT_EQ(user.focused(), "Buy");
}

TEST(Interfaces, IgnoreThePressThatOpensThem) {
    struct Opener {
        Interface screen;
        bool open = false;
        int closed = 0;

        void tick(Context& ctx) {
            open = open || ctx.input().pressed("jump");
            if (!open || !screen.begin(ctx).button("Close")) return;
            open = false;
            ++closed;
        }
        static void draw(Canvas& /*canvas*/) {}
    };
    TestRun<Opener> run;
    for (int press = 1; press <= 4; ++press) {
        run.press("jump");
        run.step(2);
        EXPECT_EQ(run->closed, press / 2);
    }
}

TEST(Interfaces, ScrollUnderTheWheelAndSayWhetherTheyHaveThePointer) {
    ScreenUser user(Hand::mouse, [](Ui& ui) {
        ui.list(50, [&](int i) { ui.button(std::to_string(i)); }, {.rows = 4, .width = 60});
    });
    const Area first = user.area("0");
    EXPECT_FALSE(user.run->screen.has_pointer());
    user.move(middle_of(first));
    EXPECT_TRUE(user.run->screen.has_pointer());
    const Folder folder;
    user.run.play(folder.write("wheel.txt", "0 wheel -9\n"));
    user.run.step(2);
    EXPECT_EQ(user.area("9"), first);
    EXPECT_EQ(user.focused(), "9");
}

TEST(Interfaces, PlayOnTheSameFromACopyWhateverIsPressedAndWhetherOrNotTheyAreDrawn) {
    for (const Size size : {Size{160, 90}, {40, 30}, {180, 320}}) {
        TestRun<Workshop> drawn({{.size = size}});
        TestRun<Workshop> copied({{.size = size}});
        Random random(static_cast<std::uint64_t>(size.width));
        for (int tick = 0; tick < 700; ++tick) {
            const int what = random.between(0, 13);
            const Point at{random.between(0, size.width), random.between(0, size.height)};
            for (TestRun<Workshop>* run : {&drawn, &copied}) {
                const std::array<Source, 9> sources{Key::up,   Key::down,  Pad::down,
                                                    Key::left, Pad::right, Key::space,
                                                    Pad::a,    Pad::b,     Pad::left_shoulder};
                if (what < 9) run->press(sources.at(what));
                if (what == 9) run->touch(at);
                if (what == 10) run->drag(at);
                if (what == 11) run->lift();
                if (what == 12) run->move_mouse(at);
                if (what == 13) run->type("é");
                run->step();
            }
            if (tick % 5 == 0) drawn.frame();
            copied.game() = Workshop(copied.game());
            ASSERT_EQ(drawn.hash(), copied.hash()) << tick;
        }
        EXPECT_TRUE(drawn.frame() == copied.frame());
    }
}

TEST(InterfaceOverAGame, LeavesTheKeysAloneAndIsLitOnlyUnderThePointer) {
    for (const Hand hand : {Hand::keys, Hand::pad, Hand::mouse, Hand::finger}) {
        int opened = 0;
        ScreenUser user(hand, [&](Ui& ui) { opened += ui.button("Bag") ? 1 : 0; }, {320, 180},
                        {.pointer_only = true});
        const auto is_lit = [&] {
            const Image frame = user.run.frame();
            return std::ranges::count(frame.pixels(), to_pixel(Theme().accent)) > 0;
        };
        EXPECT_FALSE(is_lit());
        user.use("Bag");
        EXPECT_EQ(opened, user.points() ? 1 : 0);
        EXPECT_EQ(is_lit(), hand == Hand::mouse);
    }
}

} // namespace troupe::test
