#include "support/expect.hpp"

#include <troupe/audio/mixer.hpp>
#include <troupe/core/trig.hpp>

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

struct Mixing : testing::Test {
    Mixer mixer{48'000};

    std::vector<float> mix(int frames) {
        std::vector<float> samples(std::size_t{2} * frames);
        mixer.mix(samples);
        return samples;
    }
    double after(int frames) { return mix(frames).back(); }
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

} // namespace troupe::test
