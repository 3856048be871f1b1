#include "audio/voice.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

// The Catmull-Rom curve from b to c.
float between(float a, float b, float c, float d, float t) {
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

} // namespace

Voice::Voice(std::shared_ptr<const Sound> sound, const SoundStyle& style, int rate, bool loops)
    : sound_(std::move(sound)), style_(style), loops_(loops), unread_(sound_->samples),
      step_(style.pitch * sound_->rate / rate) {
    check_sound_format(sound_->rate, sound_->channels);
    if (sound_->vorbis.empty()) return;
    stream_.emplace(sound_->vorbis);
    block_.resize(2048);
}

void Voice::fade_in(double frames) {
    level_ = frames >= 1 ? 0 : 1;
    fade_step_ = 1 / std::max(frames, 1.0);
}

void Voice::fade_out(double frames) {
    if (!begun_) level_ = 0;
    fade_step_ = -1 / std::max(frames, 1.0);
}

bool Voice::refill() {
    const auto next_block = [&] { return std::span(block_).first(stream_->read(block_)); };
    if (stream_) unread_ = next_block();
    if (std::ssize(unread_) < sound_->channels && loops_) {
        if (stream_) {
            stream_->rewind();
            unread_ = next_block();
        } else {
            unread_ = sound_->samples;
        }
    }
    return std::ssize(unread_) >= sound_->channels;
}

Voice::Frame Voice::next_frame() {
    const auto channels = static_cast<std::size_t>(sound_->channels);
    if (unread_.size() < channels && !refill()) {
        ++silence_;
        return {};
    }
    const Frame frame{static_cast<float>(unread_[0]), static_cast<float>(unread_[channels - 1])};
    unread_ = unread_.subspan(channels);
    return frame;
}

void Voice::add_to(std::span<float> stereo) {
    begun_ = true;
    const double unit = style_.gain / 32768;
    const std::array gains{unit * std::min(1 - style_.pan, 1.0),
                           unit * std::min(1 + style_.pan, 1.0)};
    for (std::size_t at = 0; at + 1 < stereo.size() && !is_over(); at += 2) {
        for (; phase_ >= 1; --phase_) window_ = {window_[1], window_[2], window_[3], next_frame()};
        const auto& [a, b, c, d] = window_;
        for (const std::size_t side : {0U, 1U}) {
            stereo[at + side] +=
                static_cast<float>(gains[side] * level_) *
                between(a[side], b[side], c[side], d[side], static_cast<float>(phase_));
        }
        phase_ += step_;
        level_ = std::clamp(level_ + fade_step_, 0.0, 1.0);
    }
}

} // namespace troupe::detail
