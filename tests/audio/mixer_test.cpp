#include "support/expect.hpp"

#include <troupe/audio/mixer.hpp>
#include <troupe/core/trig.hpp>

#include <cmath>

namespace troupe::test {
namespace {

std::shared_ptr<const Sound> tone(int rate, double hertz, double seconds, double level = 0.5) {
    Sound sound{rate};
    for (int i = 0; i < rate * seconds; ++i) {
        const double wave = hertz > 0 ? sine(2 * pi * hertz * i / rate) : 1;
        sound.samples.push_back(static_cast<std::int16_t>(rounded(32767 * level * wave)));
    }
    return std::make_shared<const Sound>(sound);
}

std::shared_ptr<const Sound> steady(double level, double seconds = 1) {
    return tone(8000, 0, seconds, level);
}

/// Each sample is its own number, from `first`.
Sound counting(int first, int count) {
    Sound sound{48'000};
    for (int i = 0; i < count; ++i) sound.samples.push_back(static_cast<std::int16_t>(first + i));
    return sound;
}

std::shared_ptr<const Sound> shared_sound(Sound sound) {
    return std::make_shared<const Sound>(std::move(sound));
}

struct Mixing : testing::Test {
    Mixer mixer{48'000};

    std::vector<float> mix(int frames) {
        std::vector<float> samples(std::size_t{2} * frames);
        mixer.mix(samples);
        return samples;
    }
    double after(int frames) { return mix(frames).back(); }
    /// Of the left side, in the units of a sound's samples.
    std::vector<int> whole(int frames) {
        const std::vector<float> samples = mix(frames);
        std::vector<int> left;
        for (std::size_t i = 0; i < samples.size(); i += 2)
            left.push_back(rounded(samples[i] * 32768.0));
        return left;
    }
    double peak(int frames) { return std::ranges::max(mix(frames)); }
};

} // namespace

TEST_F(Mixing, ATonePlaysTrueAtAnyRateAndPitch) {
    for (const auto& [rate, pitch] :
         {std::pair(8000, 1.0), {22'050, 2.0}, {44'100, 1.0}, {48'000, 0.5}, {192'000, 1.5}}) {
        mixer.play(tone(rate, 440, 0.05), {.pitch = pitch});
        const std::vector<float> samples = mix(6000);
        const int length = rounded(2400 / pitch);
        double worst = 0;
        for (int i = 20; i < length - 20; ++i) {
            const double wanted = 0.5 * sine(2 * pi * 440 * pitch * i / 48'000);
            worst = std::max(worst, std::abs(samples[std::size_t{2} * i] - wanted));
        }
        EXPECT_LT(worst, 0.001) << rate;
        EXPECT_EQ(samples[std::size_t{2} * (length + 30)], 0) << rate;
        EXPECT_EQ(mixer.voices(), 0);
    }
}

TEST_F(Mixing, GainPanAndVolumesMultiply) {
    mixer.set_volumes({.music = 0, .effects = 0.5});
    mixer.set_music(steady(0.9), 0);
    mixer.play(steady(0.4), {.gain = 2, .pan = 0.75});
    const std::vector<float> samples = mix(100);
    EXPECT_NEAR(samples[198], 0.05, 1e-4);
    EXPECT_NEAR(samples[199], 0.2, 1e-4);
    mixer.set_paused(true);
    EXPECT_EQ(after(96'000), 0);
    mixer.set_paused(false);
    EXPECT_NEAR(after(10), 0.2, 1e-4);
    EXPECT_REFUSED(mixer.play(steady(1), {.pitch = 0}), "a pitch from 1/16 to 16");
}

TEST_F(Mixing, MusicLoopsWithNoGapAndCrossFades) {
    const auto first = steady(0.2, 0.01);
    mixer.set_music(first, 0);
    mix(20);
    mixer.set_music(first, 5);
    EXPECT_THAT(mix(3000), testing::Each(testing::FloatNear(0.2F, 1e-4F)));
    mixer.set_music(steady(0.6), 0.1);
    EXPECT_NEAR(after(2400), 0.4, 1e-3);
    EXPECT_NEAR(after(2400), 0.6, 1e-3);
    mixer.set_music(nullptr, 0.1);
    EXPECT_EQ(after(4810), 0);
}

TEST_F(Mixing, FiveHundredHitsAreCappedAndLimitedAndAPrioritySoundStillPlays) {
    const auto hit = tone(22'050, 300, 1, 0.9);
    for (int i = 0; i < 500; ++i) mixer.play(hit);
    EXPECT_EQ(mixer.voices(), 1);
    for (int i = 0; i < 500; ++i) mixer.play(hit, {.pan = -1, .pitch = 1 + i / 1000.0});
    EXPECT_EQ(mixer.voices(), 4);
    for (int i = 0; i < 500; ++i) mixer.play(tone(8000, 100 + i, 0.02, 0.9), {.pan = -1});
    EXPECT_EQ(mixer.voices(), Mixer::max_voices);
    EXPECT_THAT(mix(500), testing::Each(AllOf(testing::Ge(-1), testing::Le(1))));

    mixer.play(steady(0.5, 3), {.pan = 1, .priority = true});
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < 100; ++i) mixer.play(tone(8000, 100, 0.1), {.pan = -1});
        mix(300);
    }
    EXPECT_NEAR(after(110'000), 0.5, 0.01); // and the limiter has let go
}

TEST_F(Mixing, WhatLiesAboveHalfTheRateDoesNotFoldBackAndWhatLiesBelowIsKept) {
    for (const auto& [rate, pitch] : {std::pair(96'000, 1.0),
                                      {192'000, 1.0},
                                      {44'100, 1.5},
                                      {48'000, 1.18},
                                      {48'000, 2.0},
                                      {22'050, 7.0},
                                      {96'000, 16.0}}) {
        const auto decibels = [&, from = rate, speed = pitch](double heard) {
            const VoiceId voice =
                mixer.play(tone(from, heard / speed, 0.02 * speed), {.pitch = speed});
            mix(100);
            const double level = std::max(peak(700), 1e-9);
            mixer.stop(voice, 0);
            mix(200);
            return 20 * std::log10(level / 0.5);
        };
        const double highest = 0.49 * rate * pitch;
        for (const double hertz : {24'300.0, (24'300 + highest) / 2, highest})
            EXPECT_LT(decibels(hertz), -55) << rate << " x " << pitch << " at " << hertz;
        EXPECT_NEAR(decibels(13'100), 0, 0.2) << rate << " x " << pitch;
    }
}

TEST_F(Mixing, ALoopBeginsChangesAndStopsWithNoClick) {
    Sound wave = *tone(48'000, 100, 0.01);
    std::ranges::rotate(wave.samples, wave.samples.begin() + 120); // it begins at its peak
    const VoiceId voice = mixer.loop(shared_sound(wave));
    std::vector<int> heard{0};
    const auto listen = [&] { std::ranges::copy(whole(1000), std::back_inserter(heard)); };
    for (const SoundStyle style :
         {SoundStyle{}, {.gain = 0.1}, {.pan = 1}, {.pitch = 2}, {.pitch = 0.3}, {}}) {
        EXPECT_TRUE(mixer.set_style(voice, style));
        listen();
    }
    EXPECT_NEAR(peak(500), 0.5, 0.01);
    for (std::size_t i = 1; i < heard.size(); ++i)
        ASSERT_LT(std::abs(heard[i] - heard[i - 1]), 450) << i;
    mixer.stop(voice, 0);
    heard.clear();
    listen();
    for (std::size_t i = 1; i < heard.size(); ++i)
        ASSERT_LT(std::abs(heard[i] - heard[i - 1]), 450) << i;
    EXPECT_FALSE(mixer.is_playing(voice));
}

TEST_F(Mixing, ALoopTakesOnANewPitch) {
    const VoiceId voice = mixer.loop(tone(48'000, 100, 0.01));
    mix(100);
    mixer.set_style(voice, {.pitch = 3});
    mix(800);
    const std::vector<int> heard = whole(4800);
    int rises = 0;
    for (std::size_t i = 1; i < heard.size(); ++i)
        rises += heard[i - 1] < 0 && heard[i] >= 0 ? 1 : 0;
    EXPECT_EQ(rises, 30);
}

TEST_F(Mixing, MusicKeepsToItsLoopPointsAndAQueuedTrackFollowsToTheSample) {
    Sound first = counting(0, 3000);
    first.loop_start = 700;
    first.loop_end = 2001;
    const auto track = shared_sound(first);
    mixer.set_music(track, 0);
    const std::vector<int> before = whole(3500);
    for (int i = 0; i < 3500; ++i) ASSERT_EQ(before[i], i < 700 ? i : 700 + (i - 700) % 1301) << i;

    const auto next = shared_sound(counting(10'000, 500));
    mixer.set_music(track, 0, next);
    const std::vector<int> later = whole(2103);
    const int left = 2001 - before.back() - 1;
    for (int i = 0; i < 2103; ++i)
        ASSERT_EQ(later[i], i < left ? 2001 - left + i : 10'000 + (i - left) % 500) << i;
    mixer.set_music(next, 1);
    EXPECT_EQ(whole(1)[0], 10'000 + (2103 - left) % 500);
}

TEST_F(Mixing, AQueuedTrackLeavesNoSeamAtAnyRate) {
    for (const int rate : {8000, 44'100, 96'000}) {
        const Sound all = *tone(rate, 300, 0.1);
        Sound head = all;
        Sound tail = all;
        head.samples.resize(333);
        tail.samples.erase(tail.samples.begin(), tail.samples.begin() + 333);
        const auto played = [](Sound track, std::shared_ptr<const Sound> next) {
            Mixer own;
            own.set_music(shared_sound(std::move(track)), 0, std::move(next));
            std::vector<float> samples(6000);
            own.mix(samples);
            return samples;
        };
        EXPECT_THAT(played(head, shared_sound(tail)),
                    testing::Pointwise(testing::FloatNear(3e-4F), played(all, {})));
    }
    mixer.set_music(tone(44'100, 0, 0.02), 0, tone(48'000, 0, 0.02));
    mix(100);
    EXPECT_THAT(mix(3000), testing::Each(testing::FloatNear(0.5F, 0.05F)));
}

TEST_F(Mixing, AChangeOfMusicThatIsTakenBackIsNoRestart) {
    const auto track = shared_sound(counting(0, 9000));
    mixer.set_music(track, 0);
    mix(1000);
    mixer.set_music(nullptr, 0.1);
    mix(1000);
    mixer.set_music(track, 0.1);
    EXPECT_EQ(whole(2000).back(), 3999);
}

TEST_F(Mixing, MusicDucksForJustAsLongAsAPrioritySoundLasts) {
    mixer.set_music(tone(48'000, 0, 0.01, 10'000 / 32767.0), 0);
    mixer.play(tone(48'000, 0, 0.1, 0.1), {.pan = 1});
    EXPECT_THAT(whole(100), testing::Each(10'000));
    mixer.play(tone(48'000, 0, 0.05, 0.1), {.pan = 1, .priority = true});
    const std::vector<int> heard = whole(17'000);
    for (int i = 0; i < 17'000; ++i) {
        const double wanted = i < 2400 ? std::max(10'000 - 6000.0 * (i + 1) / 960, 4000.0)
                                       : std::min(4000 + 6000.0 * (i - 2399) / 14'400, 10'000.0);
        ASSERT_NEAR(heard[i], wanted, 0.51) << i;
    }
}

} // namespace troupe::test
