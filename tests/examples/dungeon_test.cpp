#include "examples/dungeon_player.hpp"
#include "support/process.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;

struct DungeonBy : testing::TestWithParam<Hand> {};

} // namespace

INSTANTIATE_TEST_SUITE_P(OneDevice, DungeonBy, every_hand(), name_of_hand);

TEST_P(DungeonBy, ANewGameTakesANameAndIsListedUnderIt) {
    DungeonPlayer player(GetParam());
    player.use("Play");
    player.use("New game");
    std::string name = "Jester"; // a mouse cannot type
    if (GetParam() == Hand::pad) {
        name = player.screen().focused_label();
        player.press({}, Pad::a);
        player.press({}, Pad::start);
    } else if (GetParam() == Hand::mouse) {
        player.use("Begin");
    } else {
        player.run.type(name = "[b]Zoé{0}");
        player.run.type(EditKey::enter);
    }
    player.run.step(40);
    player.talk_to("owl");
    EXPECT_THAT(player.line(), HasSubstr(name + ", at last"));
    player.read_on();
    player.use("Goodbye.");
    player.read_on();

    player.pause();
    player.use("Title screen");
    player.run.step(40);
    player.use("Play");
    EXPECT_TRUE(player.screen().area_of(name));
    player.use("Back");
    player.use("Quit");
    EXPECT_TRUE(player.run.context().quitting());
}

TEST_P(DungeonBy, ErasingASaveAsksFirstAndLeavesTheOthers) {
    DungeonPlayer player(
        GetParam(), {.slots = {{"1", dungeon_save()}, {.name = "3", .state = SlotState::damaged}}});
    player.use("Play");
    player.use("Erase");
    player.use("No");
    EXPECT_EQ(player.run.slots().size(), 2);
    player.use("Erase");
    player.use("Yes");
    ASSERT_EQ(player.run.slots().size(), 1);
    EXPECT_EQ(player.run.slots()[0].name, "3");
}

TEST_P(DungeonBy, TheOwlRemembersAnInsultInTheNextRunUntilItIsTakenBack) {
    auto first = DungeonPlayer::in(GetParam());
    first.talk_to("owl");
    first.read_on();
    first.use("Nothing, you feather duster.");
    first.read_on();

    auto player = DungeonPlayer::in(GetParam(), first.run.slot("1"));
    player.talk_to("owl");
    EXPECT_THAT(player.line(), HasSubstr("A feather duster, am I?"));
    player.read_on();
    player.use("I am sorry.");
    player.read_on();
    player.use("Goodbye.");
    player.read_on();
    player.talk_to("owl");
    EXPECT_EQ(player.line(), "Back again, Pip?");
}

TEST_P(DungeonBy, WhatIsBoughtCanBeMovedWornAndEaten) {
    auto player = DungeonPlayer::in(GetParam(), dungeon_save("Gate", {160, 152}, 15));
    player.talk_to("magpie");
    player.read_on();
    for (const char* item : {"Apple", "Whetstone", "Potion"}) player.use(item);
    EXPECT_EQ(player.saves().get("$coins", 0), 1);
    EXPECT_EQ(player.bag(), (keep::Belongings{"", "apple", "whetstone"}));
    player.use("Close");
    player.read_on();

    player.quest().hearts = 1;
    player.open_bag();
    player.move_thing(2, 0);
    player.move_thing(1, 4);
    EXPECT_EQ(player.bag(), (keep::Belongings{"whetstone", "", "", "", "apple"}));
    player.move_thing(4, 4);
    EXPECT_EQ(player.bag(), keep::Belongings{"whetstone"});
    EXPECT_EQ(player.quest().hearts, 3);
    player.use("Close");
    EXPECT_EQ(player.run->depth(), 1);
}

TEST_P(DungeonBy, ThePauseTheOptionsAndAnEndingCanBeLeftInRussian) {
    auto player = DungeonPlayer::in(GetParam(), dungeon_save(), "ru");
    player.pause();
    EXPECT_TRUE(player.screen().area_of("Настройки"));
    player.use("Options");
    player.use("Back");
    player.use("Resume");
    EXPECT_EQ(player.run->depth(), 1);
    player.quest().hearts = 0;
    player.run.step(3);
    player.use("Try again");
    player.run.step(40);
    EXPECT_EQ(player.quest().hearts, keep::full_hearts);
}

TEST(Dungeon, TheOwlShowsTheRuinsAndGivesItsCoinsOnce) {
    auto player = DungeonPlayer::in(Hand::keys);
    player.talk_to("owl");
    player.read_on();
    player.use("Is there any treasure?");
    const Vec2 stood = player.hero().position();
    const auto middle = [&] {
        return player.quest().rooms.stage().to_world({160, 90}, {320, 180}).x;
    };
    player.run.hold("left");
    player.run.step(70);
    player.run.release("left");
    EXPECT_NEAR(middle(), 480, 4);
    player.read_on();
    EXPECT_NEAR(middle(), 200, 20);
    EXPECT_EQ(player.hero().position(), stood);
    EXPECT_EQ(player.saves().get("$coins", 0), 3);
    EXPECT_FALSE(player.screen().area_of("Is there any treasure?"));
}

TEST(Dungeon, ACoinIsFoundOnlyOnce) {
    Saves saves = dungeon_save("Gate", {300, 108});
    for (int run = 0; run < 2; ++run) {
        auto player = DungeonPlayer::in(Hand::keys, saves);
        player.run.hold("right");
        player.run.step(45);
        saves = player.run.slot("1");
        EXPECT_EQ(saves.get("$coins", 0), 2);
    }
}

TEST(Dungeon, AFullBagTakesNoCoinsAndAWellHeroNoApple) {
    Saves saves = dungeon_save("Gate", {160, 152}, 50);
    auto player = DungeonPlayer::in(Hand::keys, saves);
    player.talk_to("magpie");
    player.read_on();
    for (int apple = 0; apple < 10; ++apple) player.use("Apple");
    EXPECT_EQ(player.saves().get("$coins", 0), 50 - 8 * 2);
    player.use("Close");
    player.read_on();
    player.open_bag();
    player.move_thing(1, 1);
    EXPECT_EQ(player.bag()[1], "apple");
}

TEST(Dungeon, AWhetstoneAndAFeatherWorkOnlyWhileTheyAreWorn) {
    const auto feats = [](const keep::Belongings& bag) {
        Saves saves = dungeon_save("Hall", {56, 92});
        saves.set("bag", bag);
        auto player = DungeonPlayer::in(Hand::keys, saves);
        player.run.press("action");
        player.run.step(20);
        player.run.press("jump");
        player.run.step(15);
        return std::pair(player.quest().rooms.stage().tagged("monster").size(), player.hero().z());
    };
    const auto [monsters, height] = feats({"", "whetstone", "feather"});
    EXPECT_EQ(feats({"whetstone"}), std::pair(monsters - 1, height));
    EXPECT_GT(feats({"feather"}).second, height);
}

TEST(Dungeon, TheSaveOfTheFirstReleaseBecomesTheFirstSlot) {
    Saves old;
    old.set("room", "Hall");
    old.set("door.x", 160.0);
    old.set("door.y", 170.0);
    old.set("keys", 1);
    DungeonPlayer player(Hand::keys, {.saves = old});
    player.use("Play");
    player.use("Jester");
    player.run.step(40);
    EXPECT_EQ(player.quest().rooms.room().name, "Hall");
    EXPECT_EQ(player.run.slot("1").get("keys", 0), 1);
    EXPECT_FALSE(player.run.context().slots().common().has("room"));
}

TEST(Dungeon, WinningKeepsTheSaveAndMarksIt) {
    auto player = DungeonPlayer::in(Hand::keys);
    player.quest().won = true;
    player.run.step(3);
    player.use("Title screen");
    player.run.step(40);
    EXPECT_TRUE(player.run.context().slots().info("1").summary(keep::Summary{}).crowned);
}

TEST(Dungeon, WaitingAtAnyEntranceCostsNoHeart) {
    const std::vector<std::pair<std::string, Vec2>> entrances{
        {"Gate", {160, 4}},  {"Hall", {160, 172}},  {"Hall", {5, 96}},  {"Hall", {315, 96}},
        {"Hall", {160, 4}},  {"Cellar", {315, 96}}, {"Chasm", {5, 96}}, {"Crypt", {160, 172}},
        {"Crypt", {480, 4}}, {"Throne", {160, 172}}};
    for (const auto& [room, door] : entrances) {
        auto player = DungeonPlayer::in(Hand::keys, dungeon_save(room, door));
        player.run.step(300);
        EXPECT_EQ(player.quest().hearts, keep::full_hearts) << room << " " << door.x;
    }
}

TEST(Dungeon, AFriendTakesTheOnlyPadAndKeepsItAfterTryingAgainButNotPastTheTitle) {
    auto player = DungeonPlayer::in(Hand::keys);
    player.run.connect_pad();
    player.run.step();
    player.press(Key::up, {});
    for (const Pad button : {Pad::down, Pad::back}) {
        player.run.press(button);
        player.run.step(3);
    }
    player.quest().hearts = 0;
    player.run.step(3);
    player.use("Try again");
    player.run.step(40);
    ASSERT_TRUE(player.quest().rooms.hero(1));
    player.run.press(Pad::a);
    player.run.step(3);
    EXPECT_TRUE(player.hero(1).z() > 0 && player.hero(0).z() == 0);

    player.pause();
    player.use("Title screen");
    player.run.step(40);
    EXPECT_TRUE(player.run.context().input().has_pad(0));
}

TEST(Dungeon, TheOnlyPadStaysWithAPlayerWhoUsesItAndAFriendTakesTheKeys) {
    auto player = DungeonPlayer::in(Hand::pad);
    player.press({}, Pad::back);
    EXPECT_FALSE(player.quest().rooms.hero(1));
    player.run.press(Key::f);
    player.run.step(3);
    ASSERT_TRUE(player.quest().rooms.hero(1));
    player.press({}, Pad::a);
    EXPECT_TRUE(player.hero(0).z() > 0 && player.hero(1).z() == 0);
}

TEST(Dungeon, TheHintForAFriendNamesThePadOnlyIfItIsFree) {
    Saves saves = dungeon_save();
    saves.set("$met", true);
    const auto prompts = [&](Hand hand, bool has_pad) {
        auto player = DungeonPlayer::in(hand, saves);
        if (has_pad) player.run.connect_pad();
        player.run.step(3);
        return player.quest().hint(player.run.context()).spans().size();
    };
    EXPECT_EQ(prompts(Hand::keys, false), 1);
    EXPECT_EQ(prompts(Hand::keys, true), 2);
    EXPECT_EQ(prompts(Hand::pad, false), 1);
    EXPECT_EQ(prompts(Hand::finger, false), 0);
}

TEST(Dungeon, HintsSayHowToTalkWithThePresentBinding) {
    auto usual = DungeonPlayer::in(Hand::keys);
    auto rebound = DungeonPlayer::in(Hand::keys);
    rebound.run.context().rebind("action", Key::q);
    for (DungeonPlayer* each : {&usual, &rebound}) each->run.step();
    EXPECT_THAT(usual.hint(), HasSubstr("talk with"));
    EXPECT_FALSE(usual.run.frame() == rebound.run.frame());
    for (DungeonPlayer* each : {&usual, &rebound}) each->face("owl");
    EXPECT_THAT(usual.hint(), HasSubstr("Talk"));
    EXPECT_FALSE(usual.run.frame() == rebound.run.frame());
}

TEST(Dungeon, APadsKeyboardOpensInTheScriptOfTheLanguage) {
    for (const auto& [language, first] : {std::pair("en", "A"), {"ru", "\u0410"}}) {
        DungeonPlayer player(Hand::pad, {.language = language});
        player.use("Play");
        player.use("New game");
        player.run.step(3);
        EXPECT_EQ(player.screen().focused_label(), first);
    }
}

TEST(Dungeon, TalkingShoppingAndDraggingPassTheSyncTest) {
    const std::string tour = project_file("tests/examples/dungeon_tour.txt");
    TestRun<ScenesFrom<keep::Title>> game({.settings = dungeon_settings()});
    game.play(tour);
    game.step(2);
    EXPECT_EQ(game.slot("1").get("bag", keep::Belongings{})[7], "apple");
    const Outcome outcome = run({program("dungeon"), "--headless", "--sync-test", "--input", tour});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Dungeon, ItsRussianIsComplete) {
    const Outcome check =
        run({program("troupe"), "check", project_file("examples/dungeon/assets")});
    EXPECT_EQ(check.status, 0) << check.err;
    EXPECT_THAT(check.out + check.err, testing::Not(HasSubstr("ru.po")));
}

} // namespace troupe::test
