#include "support/expect.hpp"

#include <troupe/core/random.hpp>
#include <troupe/loop/loop.hpp>

#include <atomic>
#include <map>
#include <thread>

namespace troupe::test {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

nanoseconds seconds(double count) { return nanoseconds(std::llround(count * 1e9)); }

struct LoopTest : testing::Test {
    ManualClock clock;
    Loop loop{{}, clock};
    int ticks = 0;
    std::vector<double> slices;

    LoopTest() { loop.drive(*this); }
    void tick() { ++ticks; }
    void draw(double slice) { slices.push_back(slice); }

    /// The ticks in a frame that long.
    int frame(nanoseconds length) {
        const int before = ticks;
        clock.advance(length);
        loop.pump();
        return ticks - before;
    }
};

} // namespace

TEST_F(LoopTest, IsMadeStoppedAndCountsNoTimeUntilStarted) {
    EXPECT_FALSE(loop.running());
    EXPECT_EQ(frame(1s), 0);
    EXPECT_THAT(slices, IsEmpty());
    loop.start();
    EXPECT_EQ(frame(40ms), 2);
    EXPECT_THAT(slices, ElementsAre(testing::DoubleNear(0.4, 1e-9)));
}

TEST_F(LoopTest, AnHourAtSixtyHertzIs216000Ticks) {
    Random random(1);
    loop.start();
    while (clock.now() < 1h) frame(std::min(seconds(random.real(0.001, 0.05)), 1h - clock.now()));
    frame(0ns);
    EXPECT_EQ(ticks, 216'000);
    EXPECT_EQ(loop.stats().dropped, 0ns);
    EXPECT_GE(*std::ranges::min_element(slices), 0);
    EXPECT_LT(*std::ranges::max_element(slices), 1);
}

TEST_F(LoopTest, SlowTicksAreCappedAndTheDroppedTimeIsCounted) {
    int most = 0;
    int since_draw = 0;
    loop.on_tick([&] {
        clock.advance(25ms);
        most = std::max(most, ++since_draw);
    });
    loop.on_draw([&](double) {
        since_draw = 0;
        clock.advance(1ms);
        if (clock.now() >= 2s) loop.stop();
    });
    loop.run();
    EXPECT_EQ(most, 6);
    EXPECT_LT(clock.now(), 2200ms);
    const auto accounted = loop.stats().dropped + loop.stats().ticks * loop.interval();
    EXPECT_GT(loop.stats().dropped, 300ms);
    EXPECT_TRUE(accounted <= clock.now() && accounted > clock.now() - 170ms);
}

TEST_F(LoopTest, TimerNoiseCausesNoFlutter) {
    Random random(2);
    loop.start();
    for (int i = 1; i <= 3600; ++i) {
        ASSERT_EQ(frame(seconds(i / 60.0 + random.real(-5e-4, 5e-4)) - clock.now()), 1) << i;
    }
}

TEST_F(LoopTest, TrueDriftIsMadeUpByRareDoubleTicks) {
    Random random(3);
    std::map<int, int> frames_with;
    loop.start();
    for (int i = 1; i <= 3596; ++i)
        ++frames_with[frame(seconds(i / 59.94 + random.real(-5e-4, 5e-4)) - clock.now())];
    EXPECT_EQ(frames_with, (std::map<int, int>{{1, 3593}, {2, 3}}));
}

TEST_F(LoopTest, InterpolatedPlacesAdvanceEvenlyOnFastDisplays) {
    for (const double hertz : {120, 144, 240}) {
        loop.stop();
        loop.start();
        ticks = 0;
        const nanoseconds start = clock.now();
        for (int i = 1; i <= hertz; ++i) {
            frame(start + seconds(i / hertz) - clock.now());
            ASSERT_NEAR(4 * (ticks + slices.back()), 240 * i / hertz, 1e-6);
        }
        EXPECT_EQ(ticks, 60);
    }
}

TEST_F(LoopTest, ATenMinuteJumpOfTheClockBringsNoBurst) {
    loop.start();
    EXPECT_EQ(frame(10min), 6);
    EXPECT_EQ(loop.stats().dropped, 10min - 100ms);
    EXPECT_EQ(frame(17ms), 1);
    EXPECT_EQ(frame(24h * 400), 6);
}

TEST_F(LoopTest, EitherDelegateCanBeSwappedFromInsideATick) {
    std::string calls;
    loop.on_tick([&, word = std::string("the menu's tick, which must outlive its swap;")] {
        loop.on_tick([&] { calls += "game;"; });
        loop.on_draw([&](double) { calls += "draw"; });
        calls += word;
    });
    loop.start();
    frame(40ms);
    EXPECT_EQ(calls, "the menu's tick, which must outlive its swap;game;draw");
}

TEST_F(LoopTest, StopsAtOnceFromADelegateAndStartsAgain) {
    loop.on_tick([&] {
        if (++ticks % 2 == 0) loop.stop();
    });
    loop.start();
    EXPECT_EQ(frame(90ms), 2);
    EXPECT_THAT(slices, IsEmpty());
    clock.advance(1h);
    loop.start();
    EXPECT_EQ(frame(20ms), 1);
    EXPECT_EQ(loop.ticks(), 3);
}

TEST_F(LoopTest, StopsFromAnotherThread) {
    std::atomic<bool> drawn = false;
    loop.on_draw([&](double) {
        drawn = true;
        drawn.notify_one();
    });
    std::thread other([&] {
        drawn.wait(false);
        loop.stop();
    });
    loop.run();
    other.join();
    EXPECT_FALSE(loop.running());
}

TEST_F(LoopTest, ReportsRatesSinceTheStartOrAReset) {
    loop.start();
    for (int i = 0; i < 100; ++i) frame(10ms);
    EXPECT_DOUBLE_EQ(loop.stats().frames_per_second(), 100);
    EXPECT_DOUBLE_EQ(loop.stats().ticks_per_second(), 60);
    loop.reset_stats();
    for (int i = 0; i < 25; ++i) frame(40ms);
    EXPECT_DOUBLE_EQ(loop.stats().frames_per_second(), 25);
}

TEST_F(LoopTest, AnExceptionStopsItAndSaysWhoThrewAndWhen) {
    loop.on_tick([&] {
        if (loop.ticks() == 3) throw std::out_of_range("no such coin");
    });
    loop.start();
    try {
        frame(90ms);
        FAIL();
    } catch (const LoopError& error) {
        EXPECT_STREQ(error.what(), "in tick 3: no such coin");
        EXPECT_EQ(error.delegate(), LoopError::Delegate::tick);
        EXPECT_EQ(error.tick(), 3);
        EXPECT_THROW(std::rethrow_exception(error.original()), std::out_of_range);
    }
    EXPECT_FALSE(loop.running());
    loop.on_draw([](double) { throw 7; });
    loop.start();
    EXPECT_REFUSED(frame(1ms), "in the draw before tick 3");
}

TEST_F(LoopTest, PausesStepsAndResumesWithNothingOwed) {
    loop.start();
    frame(10ms);
    loop.pause();
    EXPECT_EQ(frame(5s), 0);
    loop.step();
    EXPECT_EQ(frame(5s), 1);
    EXPECT_EQ(frame(5s), 0);
    EXPECT_THAT(slices, testing::Each(testing::DoubleNear(0.6, 1e-9)));
    loop.resume();
    EXPECT_EQ(frame(10ms), 1);
}

TEST_F(LoopTest, TheTimeScaleChangesHowManyTicksASecondHas) {
    loop.start();
    for (const double scale : {0.25, 20.0, 0.0}) {
        ticks = 0;
        loop.set_time_scale(scale);
        for (int i = 0; i < 100; ++i) frame(10ms);
        EXPECT_EQ(ticks, 60 * scale);
    }
    EXPECT_REFUSED(loop.set_time_scale(-1), "from 0 to 1,000");
}

TEST_F(LoopTest, SleepsBetweenTicksWhileHiddenAndBetweenDrawsWhilePaused) {
    const auto frames_in_a_second = [&] {
        int frames = 0;
        for (const auto end = clock.now() + 1s; clock.now() < end && frames < 1000; ++frames) {
            loop.pump();
            loop.rest();
        }
        return frames;
    };
    loop.start();
    loop.set_hidden(true);
    EXPECT_NEAR(frames_in_a_second(), 60, 1);
    EXPECT_NEAR(ticks, 60, 1);
    EXPECT_THAT(slices, IsEmpty());
    loop.set_hidden(false);
    loop.pause();
    EXPECT_NEAR(frames_in_a_second(), 60, 1);
    EXPECT_NEAR(static_cast<double>(slices.size()), 60, 1);
}

TEST(Loop, TheFrameCapCanChangeWhileItRuns) {
    ManualClock clock;
    Loop loop({.interval = 1ms, .shortest_frame = 20ms}, clock);
    loop.on_draw([&](double) {
        if (clock.now() >= 1s) loop.set_shortest_frame(10ms);
        if (clock.now() >= 2s) loop.stop();
    });
    loop.run();
    EXPECT_EQ(loop.stats().frames, 151);
}

TEST(Loop, TakesAnyDurationAndRefusesNonsense) {
    ManualClock clock;
    Loop loop({.interval = 1ms, .shortest_frame = 20ms}, clock);
    loop.on_draw([&](double) {
        if (clock.now() >= 1s) loop.stop();
    });
    loop.run();
    EXPECT_EQ(loop.ticks(), 1000);
    EXPECT_EQ(loop.stats().frames, 51);
    EXPECT_REFUSED(per_second(0), "ticks a second");
    EXPECT_REFUSED(Loop({.interval = 0ms}), "interval");
}

} // namespace troupe::test
