#include "audio/sound_reader.hpp"

#include <algorithm>

namespace troupe::detail {

SoundReader::SoundReader(std::shared_ptr<const Sound> sound, Ending ending)
    : sound_(std::move(sound)), ending_(ending),
      channels_(static_cast<std::size_t>(sound_->channels)) {
    check_sound_format(sound_->rate, sound_->channels);
    if (sound_->compressed.empty()) return;
    stream_ = open_stream(sound_->compressed);
    block_.resize(2048);
}

std::size_t SoundReader::read(float* left, float* right, std::size_t count) {
    std::size_t done = 0;
    bool has_just_looped = false;
    while (done < count) {
        const std::span<const std::int16_t> samples = take(count - done);
        const std::size_t frames = samples.size() / channels_;
        if (frames == 0 && (ending_ != Ending::never || has_just_looped || !go_to_loop_start()))
            break;
        has_just_looped = frames == 0;
        if (channels_ == 1) {
            std::ranges::copy(samples, left + done);
        } else {
            for (std::size_t i = 0; i < frames; ++i) {
                left[done + i] = samples[2 * i];
                right[done + i] = samples[2 * i + 1];
            }
        }
        done += frames;
        next_ += frames;
    }
    return done;
}

std::span<const std::int16_t> SoundReader::take(std::size_t frames) {
    if (ending_ != Ending::at_the_end && sound_->loop_end > 0)
        frames = std::min(frames, static_cast<std::size_t>(sound_->loop_end) - next_);
    if (stream_) {
        const auto room = std::span(block_).first(std::min(frames * channels_, block_.size()));
        return room.first(stream_->read(room));
    }
    const std::size_t length = sound_->samples.size() / channels_;
    if (next_ >= length) return {};
    return std::span(sound_->samples)
        .subspan(next_ * channels_, std::min(frames, length - next_) * channels_);
}

bool SoundReader::go_to_loop_start() {
    // A game may have made the sound itself, with a start that is not before the end.
    const auto start = static_cast<std::size_t>(std::max(sound_->loop_start, 0));
    next_ = start < next_ ? start : 0;
    return !stream_ || stream_->seek(next_);
}

} // namespace troupe::detail
