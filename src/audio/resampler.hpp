#pragma once

#include "audio/filters.hpp"
#include "audio/sound_reader.hpp"

#include <array>
#include <optional>

namespace troupe::detail {

/// The most frames that are mixed at once.
inline constexpr std::size_t block_frames = 256;

/// Left and right.
using StereoBlock = std::array<std::array<float, block_frames>, 2>;

/// Reads a sound at any speed.
class Resampler {
public:
    Resampler(SoundReader reader, double largest_step);

    SoundReader& reader() { return reader_; }
    const Sound& sound() const { return reader_.sound(); }
    bool is_over() const { return is_over_; }

    /// Before the first `render`: puts that much silence in front, in the sound's frames.
    void delay(double frames);
    /// How many of the sound's frames are left, if it ends within that many.
    std::optional<double> end_within(double frames);
    /// Makes `count` frames, while the step goes from one value to the other, and gives how many
    /// came before the sound was over. A mono sound has only a left side.
    std::size_t render(StereoBlock& out, std::size_t count, double step, double last_step,
                       FilterBank& filters);

private:
    void read_until(double position);
    void drop_old_frames();

    SoundReader reader_;
    std::size_t history_; // the frames that a filter may need before the position
    std::array<std::vector<float>, 2> frames_;
    // In `frames_`.
    double position_;
    std::optional<double> end_;
    bool is_over_ = false;
};

} // namespace troupe::detail
