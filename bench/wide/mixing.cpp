// The mixer, as the device's thread and the speaker use it.
#include "wide/wide.hpp"

#include <troupe/audio/mixer.hpp>
#include <troupe/core/random.hpp>

namespace troupe::bench::mixer_cases {
namespace {

std::shared_ptr<const Sound> noise(int rate, int channels = 1) {
    Random random(3);
    Sound sound{.rate = rate, .channels = channels};
    for (int i = 0; i < 4 * rate * channels; ++i)
        sound.samples.push_back(static_cast<std::int16_t>(random.between(-999, 999)));
    return std::make_shared<const Sound>(std::move(sound));
}

/// For each voice and pair of samples.
Subject mixing(std::string name, int rate, double pitch, int channels = 1) {
    return {std::move(name), [=](int voices) {
                const auto mixer = std::make_shared<Mixer>();
                const auto sound = noise(rate, channels);
                for (int i = 0; i < voices; ++i)
                    mixer->play(
                        sound,
                        {.pan = 1.0 * i / voices, .pitch = pitch, .voices = Mixer::max_voices});
                return Job{[=, block = std::vector<float>(1024)]() mutable { mixer->mix(block); },
                           512.0 * mixer->voices()};
            }};
}

Job gliding(int voices) {
    const auto mixer = std::make_shared<Mixer>();
    const auto sound = noise(44'100);
    std::vector<VoiceId> loops(voices);
    for (VoiceId& loop : loops) loop = mixer->loop(sound);
    return {[=, block = std::vector<float>(1024), random = Random(1)]() mutable {
                for (const VoiceId loop : loops)
                    mixer->set_style(loop,
                                     {random.real(0, 1), random.real(-1, 1), random.real(1, 1.3)});
                mixer->mix(block);
            },
            512.0 * voices};
}

Job flood(int size) {
    return {[=, mixer = std::make_shared<Mixer>(), sound = noise(48'000)] {
                for (int i = 0; i < size; ++i)
                    mixer->play(sound, {.pan = 1.0 * i / size, .voices = Mixer::max_voices});
            },
            1.0 * size};
}

WideCases sound_cases() {
    const Subject plain = mixing("at the speaker's", 48'000, 1);
    return {{mixing("mixing at another rate and pitch", 44'100, 1.3), plain, 4},
            {mixing("mixing at a low rate", 22'050, 1), plain, 4},
            {mixing("mixing stereo at 44.1 kHz", 44'100, 1, 2), plain, 4},
            {mixing("mixing two octaves up", 44'100, 4), plain, 4},
            {{"mixing loops that change all the time", gliding}, plain, 4},
            {{"playing a sound when all voices are busy", flood}, plain, 100}};
}

const WideTopic sound_topic("sounds", sound_cases);

} // namespace
} // namespace troupe::bench::mixer_cases
