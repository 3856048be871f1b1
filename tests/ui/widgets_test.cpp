#include "ui/screen.hpp"

namespace troupe::test {
namespace {

struct EachHand : testing::TestWithParam<Hand> {};

struct SixSlots {
    std::string things = "ab....";
    int used = -1;
    int locked = -1;
    bool cancelled = false;

    void operator()(Ui& ui) {
        if (const auto drop = ui.dropped()) std::swap(things.at(drop->from), things.at(drop->to));
        cancelled = cancelled || ui.cancelled();
        ui.grid(3, [&] {
            for (int i = 0; i < 6; ++i) {
                const Picture picture =
                    things.at(i) == '.' ? Picture() : picture_of(things.at(i) == 'a' ? "r" : "g");
                if (ui.slot(i, {.picture = picture, .disabled = i == locked})) used = i;
            }
        });
    }
};

} // namespace

TEST_P(EachHand, ChoosesAButtonOnceAndNeverADisabledOne) {
    std::string log;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        for (const std::string name : {"a", "b", "c"}) {
            if (ui.button(name, {.disabled = name == "b"})) log += name;
        }
    });
    for (const char* name : {"c", "b", "a"}) user.use(name);
    EXPECT_EQ(log, "ca");
}

TEST(Widgets, APressUnderAHitStopReachesThemAfterIt) {
    int chosen = 0;
    ScreenUser user(Hand::keys, [&](Ui& ui) { chosen += int{ui.button("a")}; });
    user.run.context().hit_stop(6);
    user.choose();
    EXPECT_EQ(chosen, 0);
    user.run.step(6);
    EXPECT_EQ(chosen, 1);
}

TEST_P(EachHand, FlipsAToggleAndTurnsAChoiceBothWays) {
    bool hints = false;
    int calling = 0;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        ui.toggle("Hints", hints);
        ui.choice("Calling", calling, {"Knight", "Thief", "Cook"});
    });
    user.use("Hints");
    EXPECT_TRUE(hints);
    const Area row = user.area("Calling");
    if (!user.points()) user.down();
    const int left_arrow = row.right() - 3 - 14 - measure_text("Knight").width;
    user.points() ? user.click({left_arrow, middle_of(row).y}) : user.left();
    EXPECT_EQ(calling, 2);
    for (int turn = 0; turn < 2; ++turn)
        user.points() ? user.click({row.right() - 4, middle_of(row).y}) : user.right();
    EXPECT_EQ(calling, 1);
}

TEST_P(EachHand, MovesASliderAndStopsAtItsEnd) {
    int age = 20;
    ScreenUser user(GetParam(), [&](Ui& ui) { ui.slider("Age", age, 10, 60); });
    const Area row = user.area("Age");
    const Point start{row.right() - 3 - 51, middle_of(row).y};
    user.points() ? user.click(start + Point{11, 0}) : user.right();
    EXPECT_EQ(age, 21);
    if (user.points()) user.drag(start, {319, start.y + 30});
    for (int step = 0; step < 45 && !user.points(); ++step) user.right();
    EXPECT_EQ(age, 60);
}

TEST_P(EachHand, TurnsTabs) {
    int tab = 0;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        ui.tabs(tab, {"One", "Two", "Three"});
        ui.button("Back");
    });
    user.use("Three");
    EXPECT_EQ(tab, 2);
    if (user.points()) return;
    user.down();
    user.up();
    EXPECT_EQ(user.focused(), "Three");
    user.press(Key::page_down, Pad::right_shoulder);
    EXPECT_EQ(tab, 0);
    EXPECT_EQ(user.focused(), "One");
}

TEST_P(EachHand, IsAskedBeforeADestructiveChoice) {
    int erased = 0;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        erased += int{ui.button("Erase", {.question = "Are you sure?"})};
    });
    user.use("Erase");
    EXPECT_EQ(user.focused(), "No");
    user.use("No");
    EXPECT_EQ(erased, 0);
    user.use("Erase");
    user.use("Yes");
    EXPECT_EQ(erased, 1);
    EXPECT_EQ(user.focused(), "Erase");
}

TEST_P(EachHand, TypesAName) {
    std::string name;
    int submitted = 0;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        ui.field("Name", name, 5);
        submitted += int{ui.submitted()};
        ui.button("Play");
    });
    user.use("Name");
    if (GetParam() == Hand::pad) {
        for (const char* key : {"Z", "o", "x", "←", "àéö", "é", "ąčł", "абв", "Aa", "Я", "?!#",
                                "abc", "7", "8", "Done"})
            user.use(key);
    } else {
        user.run.type("ZoéЯ78");
        user.run.type(EditKey::enter);
        user.run.step(2);
    }
    EXPECT_EQ(name, "ZoéЯ7");
    EXPECT_EQ(submitted, 1);
    EXPECT_EQ(user.focused(), "Play");
}

TEST_P(EachHand, RebindsAnActionAndCanStillWorkTheRows) {
    int chosen = 0;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        chosen += int{ui.button("Top")};
        ui.binding("Jump", "jump");
    });
    user.use("Jump");
    user.press(Key::up, Pad::up);
    EXPECT_EQ(user.run.context().controls().sources("jump", GetParam() == Hand::pad).size(), 1U);
    user.up();
    EXPECT_EQ(chosen, 0);
    user.use("Top");
    EXPECT_EQ(chosen, 1);
}

TEST_P(EachHand, PicksUpAThingPutsItDownAndUsesIt) {
    SixSlots bag;
    ScreenUser user(GetParam(), std::ref(bag));
    user.points() ? user.click(user.slot(0)) : user.choose();
    if (user.points()) {
        user.click(user.slot(4));
    } else {
        user.down();
        user.right();
        user.choose();
    }
    EXPECT_EQ(bag.things, ".b..a.");
    EXPECT_EQ(bag.used, -1);
    for (int twice = 0; twice < 2; ++twice)
        user.points() ? user.click(user.slot(4)) : user.choose();
    EXPECT_EQ(bag.used, 4);

    user.points() ? user.click(user.slot(4)) : user.choose();
    user.points() ? user.click({0, 0}) : user.back();
    if (!user.points()) user.left();
    user.points() ? user.click(user.slot(3)) : user.choose();
    EXPECT_EQ(bag.things, ".b..a.");
    EXPECT_FALSE(bag.cancelled);
}

TEST_P(EachHand, ReadsATooltipWithoutChoosing) {
    bool chosen = false;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        ui.button("Plain");
        chosen =
            ui.button("Rope", {.tooltip = markup("[color=#ff0000]Ten feet[/color]")}) || chosen;
    });
    const Point rope = middle_of(user.area("Rope"));
    GetParam() == Hand::finger ? user.land(rope) : user.points() ? user.move(rope) : user.down();
    EXPECT_TRUE(find_color(user.run.frame(), red).empty());
    user.run.step(40);
    EXPECT_EQ(find_color(user.run.frame(), red).width, measure_text("Ten feet").width - 1);
    user.lift();
    EXPECT_FALSE(chosen);
}

TEST_P(EachHand, GetsToTheEndOfTenThousandItemsAndAsksOnlyForAFew) {
    int asked = 0;
    int most = 0;
    int chosen = -1;
    ScreenUser user(GetParam(), [&](Ui& ui) {
        asked = 0;
        ui.list(10'000,
                [&](int i) {
                    most = std::max(most, ++asked);
                    if (ui.button(std::to_string(i))) chosen = i;
                },
                {.rows = 5, .width = 80});
    });
    const Area first = user.area("0");
    user.points() ? user.drag({first.right() + 1, first.y + 1}, {first.right() + 9, 179})
                  : user.up();
    user.use("9998");
    EXPECT_EQ(chosen, 9998);
    EXPECT_LE(most, 13);
    EXPECT_LT(heap_bytes_of(user.run->screen), 30'000U);
}

TEST_P(EachHand, SellsItemsThatAreErasedInsideTheList) {
    std::vector<std::string> stock{"Rope", "Lamp", "Loaf"};
    ScreenUser user(GetParam(), [&](Ui& ui) {
        ui.list(static_cast<int>(stock.size()), [&](int i) {
            if (ui.button(stock.at(i))) stock.erase(stock.begin() + i);
        });
        ui.button("Leave");
    });
    user.use("Lamp");
    EXPECT_EQ(user.focused(), "Loaf");
    user.use("Loaf");
    user.use("Rope");
    EXPECT_TRUE(stock.empty());
    EXPECT_EQ(user.focused(), "Leave");
}

INSTANTIATE_TEST_SUITE_P(Widgets, EachHand, every_hand(), name_of_hand);

TEST(DragAndDrop, MovesAThingUnlessItIsLetGoOverNothingOrALockedSlot) {
    for (const Hand hand : {Hand::mouse, Hand::finger}) {
        SixSlots bag{.locked = 2};
        ScreenUser user(hand, std::ref(bag));
        user.drag(user.slot(0), user.slot(1));
        EXPECT_EQ(bag.things, "ba....");
        for (const Point to : {Point{0, 0}, user.slot(2), user.slot(0) + Point{7, 0}})
            user.drag(user.slot(0), to);
        user.drag(user.slot(3), user.slot(0));
        EXPECT_EQ(bag.things, "ba....");
        EXPECT_EQ(bag.used, -1);
        user.land(user.slot(1));
        user.move({30, 60});
        EXPECT_EQ(find_color(user.run.frame(), red).x, 29);
    }
}

TEST(DragAndDrop, ScrollsAListAtItsEdgeToReachTheSlotsBeyond) {
    std::optional<SlotDrop> drop;
    ScreenUser user(Hand::finger, [&](Ui& ui) {
        if (ui.dropped()) drop = ui.dropped();
        ui.list(40, [&](int i) { ui.slot(i, {.custom = i}); }, {.rows = 2, .columns = 4});
    });
    const Point edge = user.slot(5) + Point{0, 8};
    user.land(user.slot(1));
    user.run.step(20); // or it would be a swipe
    user.move(edge);
    user.run.step(120);
    user.lift();
    EXPECT_EQ(drop, (SlotDrop{1, 37}));
}

TEST(Fingers, ActOnReleaseOnWhatTheyLandedOnAndThenGetHigherRows) {
    std::string log;
    ScreenUser user(Hand::keys, [&](Ui& ui) {
        for (const std::string name : {"a", "b", "c", "d", "e"}) log += ui.button(name) ? name : "";
    });
    EXPECT_EQ(user.area("a").height, 13);
    user.run.touch(middle_of(user.area("a")));
    user.run.step(5);
    EXPECT_EQ(log, "");
    user.run.lift();
    user.run.step(2);
    EXPECT_EQ(log, "a");
    EXPECT_EQ(user.area("a").height, 20);
}

TEST(Fingers, ScrollByASwipeThatRunsOnAndChoosesNothing) {
    bool chosen = false;
    ScreenUser user(Hand::finger, [&](Ui& ui) {
        ui.list(100, [&](int i) { chosen = ui.button(std::to_string(i)) || chosen; },
                {.rows = 5, .width = 80});
    });
    const Area first = user.area("0");
    const Point from = middle_of(user.area("4"));
    user.drag(from, from - Point{0, 42});
    EXPECT_EQ(user.area("2"), first);
    user.land(from);
    for (int step = 1; step <= 4; ++step) user.move(from - Point{0, 10 * step});
    user.lift();
    user.run.step(120);
    EXPECT_FALSE(user.run->screen.area_of("5"));
    EXPECT_FALSE(chosen);
}

TEST(Fields, TakeAClickForTheCaretKeepTypingWhenTheMouseMovesAndFollowTheGame) {
    std::string name = "mmmm";
    ScreenUser user(Hand::mouse, [&](Ui& ui) {
        ui.field("", name, 20, {.focus = true});
        std::erase(name, '!');
        ui.button("Play");
    });
    const Area play = user.area("Play");
    user.click({play.x + 5 + measure_text("m").width, play.y - 8});
    user.move(middle_of(play));
    user.run.type("é");
    user.run.step();
    EXPECT_EQ(name, "mémmm");
    user.run.type("!");
    user.run.step(2);
    user.run.type("s");
    user.run.step();
    user.click(middle_of(play));
    user.run.type("lost");
    user.run.step();
    EXPECT_EQ(name, "mémmms");
}

TEST(Widgets, RefuseWhatCannotBeShown) {
    const auto ask = [](std::function<void(Ui&)> widgets) {
        const ScreenUser user(Hand::keys, std::move(widgets));
    };
    int value = 0;
    EXPECT_REFUSED(ask([&](Ui& ui) { ui.choice("", value, {}); }), "at least one option");
    EXPECT_REFUSED(ask([&](Ui& ui) { ui.slider("", value, 2, 1); }), "no higher than");
    EXPECT_REFUSED(ask([&](Ui& ui) { ui.grid(0, [] {}); }), "1 to 1,000 columns");
    EXPECT_REFUSED(ask([&](Ui& ui) { ui.list(1'000'001, [](int) {}); }), "1,000,000 items");
    Context ctx;
    EXPECT_REFUSED(Menu().button(ctx, "Play"), "call `begin`");
    EXPECT_REFUSED(Interface({.theme = {.scale = 0}}).begin(ctx), "from 1 to 16");
}

} // namespace troupe::test
