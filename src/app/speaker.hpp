#pragma once

#include "app/runner.hpp"
#include "context/driver.hpp"

#include <troupe/audio/mixer.hpp>
#include <troupe/platform/platform.hpp>

namespace troupe::detail {

/// Plays the sounds of the ticks that are shown. It must outlive the platform that it is on.
class Speaker final : public RunListener {
public:
    void start(Platform& platform) {
        is_on_ = platform.start_sound([this](std::span<float> out) { mixer_.mix(out); });
    }
    void set_paused(bool paused) { mixer_.set_paused(is_paused_ = paused); }

    void played(const Session& session, bool /*is_new*/) override {
        if (!is_on_ || is_paused_) return;
        const auto& [cues, music, fade] = ContextDriver::soundtrack(session.context());
        mixer_.set_volumes(session.context().volumes());
        mixer_.set_music(music, fade);
        for (const auto& [sound, style] : cues) mixer_.play(sound, style);
    }

private:
    Mixer mixer_{speaker_rate};
    bool is_on_ = false;
    bool is_paused_ = false;
};

} // namespace troupe::detail
