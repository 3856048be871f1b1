#pragma once

#include "audio/voice.hpp"

#include <list>

namespace troupe::detail {

/// The track that is playing, the one that follows it, and those that are fading out.
class Music {
public:
    explicit Music(int rate) : rate_(rate) {}

    /// As `Mixer::set_music`.
    void set(std::shared_ptr<const Sound> track, double fade, std::shared_ptr<const Sound> next);
    bool has_begun() const;
    void add_to(std::span<float> stereo, FilterBank& filters);

private:
    struct Track {
        Voice voice;
        /// It has reached its end, and only its last frames are left.
        bool was_followed = false;
    };

    Voice* playing();
    void cross_fade(double fade);
    void start_next_if_due(std::size_t frames);

    int rate_;
    std::shared_ptr<const Sound> track_;
    std::shared_ptr<const Sound> next_;
    std::optional<Voice> queued_; // made ahead, so the device's thread opens nothing
    std::list<Track> tracks_;     // oldest first
};

} // namespace troupe::detail
