#pragma once

#include "audio/sound_stream.hpp"

#include <troupe/audio/sound.hpp>

namespace troupe::detail {

/// Gives a sound's frames in the order in which they are heard. A frame is one sample of each
/// channel.
class SoundReader {
public:
    enum class Ending : std::uint8_t { at_the_end, at_the_loop_end, never };

    SoundReader(std::shared_ptr<const Sound> sound, Ending ending);

    const Sound& sound() const { return *sound_; }
    void set_ending(Ending ending) { ending_ = ending; }
    /// Gives the number of frames, which is less than `count` only at the end. A mono sound leaves
    /// `right` alone.
    std::size_t read(float* left, float* right, std::size_t count);

private:
    std::span<const std::int16_t> take(std::size_t frames);
    bool go_to_loop_start();

    std::shared_ptr<const Sound> sound_;
    Ending ending_;
    std::size_t channels_;
    std::size_t next_ = 0; // frame
    std::unique_ptr<SoundStream> stream_;
    std::vector<std::int16_t> block_; // of the stream
};

} // namespace troupe::detail
