#include <troupe/audio/sound.hpp>

#include "audio/sound_stream.hpp"

#include <troupe/core/error.hpp>

#include <array>

namespace troupe {

void check_sound_format(int rate, int channels) {
    if (rate < 1000 || rate > 768'000)
        throw Error("a sample rate must be from 1,000 to 768,000, not " + std::to_string(rate));
    if (channels < 1 || channels > 2)
        throw Error("it has " + std::to_string(channels) + " channels; save it as mono or stereo");
}

Sound open_compressed(std::string bytes) {
    const auto stream = detail::open_stream(bytes);
    return {stream->rate(), stream->channels(), {}, std::move(bytes)};
}

Sound unpacked(Sound sound) {
    if (sound.compressed.empty()) return sound;
    Sound plain{sound.rate, sound.channels, {}, {}, sound.loop_start, sound.loop_end};
    const auto stream = detail::open_stream(sound.compressed);
    std::array<std::int16_t, 4096> block{};
    while (const std::size_t count = stream->read(block)) {
        if (plain.samples.size() + count > max_sound_samples)
            throw Error("it is longer than the limit of 268,435,456 samples");
        plain.samples.insert(plain.samples.end(), block.data(), block.data() + count);
    }
    return plain;
}

void SoundStyle::check() const {
    if (!(range >= 0)) throw Error("play: give a range of 0 or more pixels");
    if (gain >= 0 && gain <= 16 && pan >= -1 && pan <= 1 && pitch >= 1.0 / 16 &&
        pitch <= max_pitch && voices >= 1) {
        return;
    }
    throw Error(
        "play: give a gain from 0 to 16, a pan from -1 to 1, a pitch from 1/16 to 16 and at "
        "least one voice");
}

} // namespace troupe
