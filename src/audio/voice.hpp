#pragma once

#include "audio/vorbis.hpp"

#include <troupe/audio/sound.hpp>

#include <array>
#include <optional>

namespace troupe::detail {

/// One sound as it plays: at the mixer's rate, in stereo, and fading in or out.
class Voice {
public:
    Voice(std::shared_ptr<const Sound> sound, const SoundStyle& style, int rate, bool loops);

    const Sound* sound() const { return sound_.get(); }
    const SoundStyle& style() const { return style_; }
    bool has_begun() const { return begun_; }
    bool is_ending() const { return fade_step_ < 0; }
    bool is_over() const { return silence_ >= window_.size() || (is_ending() && level_ <= 0); }

    void fade_in(double frames);
    void fade_out(double frames);
    void add_to(std::span<float> stereo);

private:
    using Frame = std::array<float, 2>;

    Frame next_frame();
    bool refill();

    std::shared_ptr<const Sound> sound_;
    SoundStyle style_;
    bool loops_;
    std::optional<VorbisStream> stream_;
    std::vector<std::int16_t> block_; // of the stream
    std::span<const std::int16_t> unread_;

    // It is between the second and the third, by `phase_`.
    std::array<Frame, 4> window_{};
    double phase_ = 3;
    double step_;
    std::size_t silence_ = 0; // frames made up since the end
    double level_ = 1;
    double fade_step_ = 0;
    bool begun_ = false;
};

} // namespace troupe::detail
