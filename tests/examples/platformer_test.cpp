#include "support/places.hpp"

#include "platformer/showtime.hpp"

#include <troupe/testing.hpp>

#include <gtest/gtest.h>

namespace troupe::test {
namespace {

struct Showtime : testing::Test {
    std::optional<TestRun<ScenesFrom<showtime::Title>>> game;

    /// With the keys that every release has saved.
    void open_title(int level_index) {
        Saves saves;
        saves.set("level", level_index);
        saves.set("coins", 7);
        saves.set("best", 30);
        game.emplace(TestStart{.settings = {.assets = project_file("examples/platformer/assets")},
                               .saves = saves});
        game->step(5);
    }
    void choose(const char* label) {
        const Interface& widgets = game->game().find<showtime::Title>()->menu.widgets();
        game->tap(widgets.area_of(label).value_or(Area{}).corner() + Point{2, 2});
        game->step(40);
    }
    void continue_from(int level_index) {
        open_title(level_index);
        game->press("start");
        game->step(60);
    }
    void enter(const std::string& room, Vec2 at) {
        level().rooms.go(game->context(), {.room = room, .at = at});
        game->step(35);
    }
    /// Plays on, turning the pages of any dialogue with a finger.
    void step_until_king_is(const char* state_name) {
        for (int tick = 0; tick < 900 && !actor("king").is(state_name); ++tick) {
            if (game->game().find<Dialogue>() != nullptr) game->tap({160, 90});
            game->step(1);
        }
        ASSERT_TRUE(actor("king").is(state_name));
    }
    void drop_on_king() {
        actor("hero").teleport(actor("king").position() + Vec2{12, -16});
        game->step(12);
    }
    showtime::Level& level() { return *game->game().find<showtime::Level>(); }
    Actor actor(const char* name) {
        Stage& stage = level().rooms.stage();
        return stage[stage.named(name)];
    }
};

} // namespace

TEST_F(Showtime, ASaveAtTheThirdLevelLeadsOnToTheGrotto) {
    continue_from(2);
    actor("hero").teleport(actor("tent").box().corner() - Vec2{4, 3});
    game->step(180);
    EXPECT_EQ(level().rooms.room().name, "mouth");
    EXPECT_EQ(level().tour.coins, 7);
    EXPECT_EQ(game->context().saves().get("level", 0), 3);
}

TEST_F(Showtime, ANewTourAsksBeforeItErasesTheSavedOne) {
    for (const auto& [label, first_level] : {std::pair("New game", 0), {"The Grotto", 3}}) {
        open_title(2);
        choose(label);
        ASSERT_NE(game->game().find<showtime::Title>(), nullptr) << label;
        choose("No");
        ASSERT_NE(game->game().find<showtime::Title>(), nullptr) << label;
        EXPECT_EQ(game->context().saves().get("level", 0), 2);
        choose(label);
        choose("Yes");
        ASSERT_NE(game->game().find<showtime::Level>(), nullptr) << label;
        EXPECT_EQ(level().tour.level, first_level);
        EXPECT_FALSE(game->context().saves().has("level"));
        EXPECT_EQ(game->context().saves().get("best", 0), 30);
    }
}

TEST_F(Showtime, WithNothingToEraseANewGameAsksNothing) {
    game.emplace(TestStart{.settings = {.assets = project_file("examples/platformer/assets")}});
    game->step(5);
    choose("New game");
    EXPECT_NE(game->game().find<showtime::Level>(), nullptr);
}

TEST_F(Showtime, HintsAndSignsShowThePlayersOwnKeys) {
    struct Hint {
        const char* room = nullptr;
        Vec2 near{};
        const char* action = nullptr;
    };
    for (const Hint& hint : {Hint{nullptr, {}, "left"},
                             {nullptr, {}, "right"},
                             {nullptr, {}, "jump"},
                             {"mouth", {300, 137}, "down"},
                             {"lake", {196, 90}, "down"},
                             {"shaft", {212, 340}, "jump"}}) {
        const auto frame_after_rebinding = [&](const char* action) {
            continue_from(hint.room == nullptr ? 0 : 3);
            game->context().rebind(action, Key::j);
            if (hint.room != nullptr) enter(hint.room, hint.near);
            game->step(1);
            return game->frame();
        };
        EXPECT_FALSE(frame_after_rebinding(hint.action) == frame_after_rebinding("action"))
            << hint.action;
        EXPECT_TRUE(frame_after_rebinding("up") == frame_after_rebinding("action"));
    }
}

TEST_F(Showtime, TheLadderLeadsDownToTheCaveAndBackUp) {
    continue_from(3);
    enter("mouth", {328, 137});
    game->hold("down");
    game->step(120);
    EXPECT_EQ(level().rooms.room().name, "cave");
    game->release("down");
    game->hold("up");
    game->step(180);
    EXPECT_EQ(level().rooms.room().name, "mouth");
    EXPECT_LE(actor("hero").box().bottom(), 144);
}

TEST_F(Showtime, TheKingIsHurtOnlyWhileDizzy) {
    continue_from(3);
    enter("throne", {24, 121});
    step_until_king_is("angry");
    drop_on_king();
    EXPECT_EQ(actor("king").data<showtime::King>().hearts, 3);
    actor("hero").teleport({104, 60}); // onto a plank
    step_until_king_is("dizzy");
    drop_on_king();
    EXPECT_EQ(actor("king").data<showtime::King>().hearts, 2);
    EXPECT_EQ(level().tour.lives, 5);
}

TEST_F(Showtime, WhoeverLosesToTheKingBeginsAgainAfterTheCutscene) {
    continue_from(3);
    enter("throne", {24, 121});
    step_until_king_is("angry");
    game->step(240);
    EXPECT_EQ(level().tour.lives, 4);
    EXPECT_EQ(level().rooms.room().name, "throne");
    EXPECT_FALSE(actor("hero").is(state::dying));
    EXPECT_FALSE(actor("king").is("asleep"));
    EXPECT_FALSE(level().rooms.stage().is_suspended(actor("hero").id()));
}

} // namespace troupe::test
