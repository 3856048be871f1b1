#include "support/expect.hpp"

#include <troupe/input/script.hpp>
#include <troupe/loop/loop.hpp>

namespace troupe::test {
namespace {

using namespace std::chrono_literals;

struct InputTest : testing::Test {
    InputCollector devices{ControlMap()};
    InputFrame frame;

    Input next() {
        frame = devices.take_frame();
        return {devices.map(), frame};
    }

    /// The presses of jump that each tick sees, after a press and then frames of these lengths.
    std::vector<bool> presses_seen(double rate,
                                   std::initializer_list<std::chrono::microseconds> frames) {
        ManualClock clock;
        Loop loop({.interval = per_second(rate)}, clock);
        std::vector<bool> seen;
        loop.on_tick([&] { seen.push_back(next().pressed("jump")); });
        loop.start();
        devices.set_button(Key::space, true);
        for (const auto length : frames) {
            clock.advance(length);
            loop.pump();
        }
        return seen;
    }

    std::vector<InputFrame> played(std::string_view text) {
        InputCollector collector{ControlMap()};
        const InputScript script(text, "moves.txt", devices.map());
        std::vector<InputFrame> frames;
        for (int tick = 0; tick < 5; ++tick) {
            script.play(tick, collector);
            frames.push_back(collector.take_frame());
        }
        return frames;
    }
};

} // namespace

TEST_F(InputTest, ATapBetweenTwoTicksIsOnePressAndOneRelease) {
    devices.set_button(Key::space, true);
    devices.set_button(Key::space, false);
    const Input first = next();
    EXPECT_TRUE(first.pressed("jump") && first.released("jump") && first.held("jump"));
    const Input second = next();
    EXPECT_FALSE(second.pressed("jump") || second.released("jump") || second.held("jump"));
}

TEST_F(InputTest, APressOnAFrameWithNoTickIsKeptForExactlyOne) {
    EXPECT_THAT(presses_seen(30, {8334us, 8334us, 8334us, 8334us, 8334us, 8334us, 8334us, 8334us}),
                ElementsAre(true, false));
}

TEST_F(InputTest, AFrameOfThreeTicksHasThePressInOne) {
    EXPECT_THAT(presses_seen(60, {50ms}), ElementsAre(true, false, false));
}

TEST_F(InputTest, ASecondKeyForAHeldActionIsNoSecondPress) {
    devices.set_button(Key::left, true);
    next();
    devices.set_button(Key::a, true);
    devices.set_button(Key::left, false);
    const Input input = next();
    EXPECT_TRUE(input.held("left") && !input.pressed("left") && !input.released("left"));
}

TEST_F(InputTest, UnpluggingAPadReleasesItAndTellsTheGame) {
    devices.connect_pad(7, "model");
    devices.set_pad_axis(7, 0, 1);
    devices.set_pad_button(7, Pad::a, true);
    EXPECT_EQ(next().stick(), (Vec2{1, 0}));
    devices.disconnect_pad(7);
    const Input input = next();
    EXPECT_TRUE(input.released("right") && input.released("jump") && input.lost_pad() &&
                !input.has_pad());
    EXPECT_EQ(input.stick(), Vec2{});
    EXPECT_FALSE(next().lost_pad());
}

TEST_F(InputTest, PadsMoveAlongForAPlayerWhoHasOnlyTheKeyboardAndBackAgain) {
    devices.connect_pad(7, "red", PadFamily::playstation);
    devices.set_pad_button(7, Pad::a, true);
    next();
    devices.set_first_pad_player(1);
    devices.connect_pad(8, "blue");
    devices.set_pad_button(7, Pad::x, true);
    const Input input = next();
    EXPECT_TRUE(input.released("jump") && !input.has_pad() && !input.lost_pad());
    EXPECT_TRUE(input.pressed("action", 1) && !input.pressed("action") && !input.held("jump", 1));
    EXPECT_EQ(devices.devices().pad_family(1), PadFamily::playstation);
    EXPECT_EQ(devices.pad_of(2), 8);

    devices.set_first_pad_player(0);
    EXPECT_TRUE(devices.pad_of(0) == 7 && devices.pad_of(1) == 8 && !devices.pad_of(2));
}

TEST_F(InputTest, APadThatComesBackUnderANewIdHasItsPlayerAgain) {
    devices.connect_pad(1, "red");
    devices.connect_pad(2, "blue");
    devices.disconnect_pad(1);
    devices.disconnect_pad(2);
    devices.connect_pad(3, "blue");
    devices.connect_pad(4, "red");
    devices.set_pad_button(3, Pad::x, true);
    devices.set_pad_button(4, Pad::a, true);
    const Input input = next();
    EXPECT_TRUE(input.pressed("jump", 0) && input.pressed("action", 1) &&
                !input.pressed("jump", 1));
}

TEST_F(InputTest, AStickRestsAtZeroAndDoesNotChatter) {
    devices.connect_pad(1, "");
    devices.set_pad_axis(1, 1, -0.15);
    EXPECT_EQ(next().stick(), Vec2{});
    devices.set_pad_axis(1, 1, -0.52);
    EXPECT_TRUE(next().pressed("up"));
    devices.set_pad_axis(1, 1, -0.48);
    EXPECT_EQ(next().direction(), (Point{0, -1}));
}

TEST_F(InputTest, LosingFocusReleasesEverythingAndReturningPressesNothing) {
    devices.set_button(Key::right, true);
    devices.set_button(Key::left_alt, true);
    next();
    devices.release_all();
    EXPECT_TRUE(next().released("right"));
    devices.set_button(Key::right, false);
    EXPECT_EQ(next().of(0), PlayerFrame{});
}

TEST_F(InputTest, KeysCanBeGivenToOtherPlayersAndNewActions) {
    devices.set_map(
        ControlMap().unbind({Key::a}).bind("left", {Key::a}, 5).bind("fire", {Mouse::right}));
    devices.set_button(Key::a, true);
    devices.set_button(Mouse::right, true);
    const Input input = next();
    EXPECT_TRUE(input.held("left", 5) && !input.held("left") && input.pressed("fire") &&
                !input.held("left", 99));
    EXPECT_REFUSED(input.held("fier"), "did you mean \"fire\"?");
}

TEST_F(InputTest, AnInputFileActsJustBeforeItsTick) {
    const auto frames =
        played("2 jump down\n3 jump up\n3 1:left down\n4 mouse 10 -5\n4 stick 100 0\n4 wheel -2");
    const auto at = [&](int tick) { return Input(devices.map(), frames[tick]); };
    EXPECT_TRUE(!at(1).held("jump") && at(2).pressed("jump") && at(3).released("jump") &&
                at(4).held("left", 1));
    EXPECT_TRUE(at(4).mouse() == (Point{10, -5}) && at(4).stick().x == 1 && at(4).wheel() == -2);
}

TEST_F(InputTest, AnInputFileAsPeopleTypeItIsTheSameAsACleanOne) {
    const auto clean = played("1 jump down\n3 jump up\n");
    EXPECT_EQ(played("# a comment\r\n\r\n  3\tjump   UP # late\r\n01 Jump down"), clean);
    EXPECT_EQ(played("1 jump down\r3 jump up\r"), clean);
}

TEST_F(InputTest, ABadLineNamesItsFileItsNumberAndItsFault) {
    EXPECT_REFUSED(played("1 jump down\r\n2 jmup up"),
                   "moves.txt:2: unknown action \"jmup\"; did you mean \"jump\"?");
    EXPECT_REFUSED(played("1.5 jump down"), "moves.txt:1: \"1.5\" is not a tick");
    EXPECT_REFUSED(played("-1 jump down"), "\"-1\" is not a tick");
    EXPECT_REFUSED(played("1 jump pressed"), "expected down or up, not \"pressed\"");
    EXPECT_REFUSED(played("1 jump"), "as in \"30 jump down\"");
}

} // namespace troupe::test
