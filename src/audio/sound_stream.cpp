#include "audio/sound_stream.hpp"

#include <troupe/audio/sound.hpp>

#include <algorithm>

namespace troupe::detail {

void SoundStream::set_format(int rate, int channels) {
    check_sound_format(rate, channels);
    rate_ = rate;
    channels_ = channels;
}

std::span<const std::int16_t> BlockStream::take(std::size_t most) {
    while (taken_ == block_.size()) {
        block_.clear();
        taken_ = 0;
        if (!decode_block(block_)) return {};
    }
    const auto part = std::span(block_).subspan(taken_, std::min(most, block_.size() - taken_));
    taken_ += part.size();
    return part;
}

std::size_t BlockStream::read(std::span<std::int16_t> samples) {
    std::size_t done = 0;
    while (done < samples.size()) {
        const std::span<const std::int16_t> part = take(samples.size() - done);
        if (part.empty()) break;
        std::ranges::copy(part, samples.data() + done);
        done += part.size();
    }
    return done;
}

bool BlockStream::seek(std::size_t frame) {
    taken_ = block_.size();
    for (auto left = (frame - rewind(frame)) * static_cast<std::size_t>(channels()); left > 0;) {
        const std::size_t skipped = take(left).size();
        if (skipped == 0) return false;
        left -= skipped;
    }
    return true;
}

std::unique_ptr<SoundStream> open_stream(std::string_view bytes) {
    if (bytes.starts_with("fLaC")) return open_flac_stream(bytes);
    return bytes.starts_with('\xff') ? open_mp3_stream(bytes) : open_vorbis_stream(bytes);
}

} // namespace troupe::detail
