#pragma once

#include "audio/resampler.hpp"

namespace troupe::detail {

/// In seconds. A sound that stopped or jumped in level at once would click.
inline constexpr double quick_fade = 0.004;

/// A value that goes to its target in a straight line.
struct Ramp {
    double value = 0;
    double target = value;
    std::size_t frames_left = 0;

    void go_to(double to, double frames);
    void advance(std::size_t frames);
};

/// One sound as it plays: at the mixer's rate, in stereo, and fading in or out.
class Voice {
public:
    Voice(SoundReader reader, const SoundStyle& style, int rate);

    const Sound* sound() const { return &resampler_.sound(); }
    const SoundStyle& style() const { return style_; }
    bool has_begun() const { return begun_; }
    bool is_ending() const { return level_.target == 0; }
    bool is_over() const { return resampler_.is_over() || (is_ending() && level_.value == 0); }

    /// Glides to its gain, pan and pitch.
    void set_style(const SoundStyle& style);
    /// From silence.
    void fade_in(double seconds);
    void fade_out(double seconds);
    /// Undoes `fade_out`, from the level that it has reached.
    void fade_back(double seconds);

    void set_ending(SoundReader::Ending ending) { resampler_.reader().set_ending(ending); }
    /// How many of the mixer's frames are left, if it ends within that many.
    std::optional<double> end_within(double frames);
    /// Makes a new voice begin where `before` ends, in that many frames, and share its fade.
    void follow(const Voice& before, double frames);

    /// Adds at most `block_frames`, and gives how many came before it was over.
    std::size_t add_to(std::span<float> stereo, FilterBank& filters);

private:
    std::array<float, 2> levels() const;

    double rate_;
    double natural_step_;
    Resampler resampler_;
    SoundStyle style_;
    Ramp level_{1};
    std::array<Ramp, 2> gains_{};
    Ramp step_{};
    bool begun_ = false;
};

} // namespace troupe::detail
