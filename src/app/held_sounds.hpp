#pragma once

#include <troupe/audio/mixer.hpp>
#include <troupe/context/soundtrack.hpp>

namespace troupe::detail {

/// Keeps a voice for each loop and sustained sound that the present tick asks for, and no others.
/// How the game came to that tick does not matter.
class HeldSounds {
public:
    static constexpr std::size_t most = 32;

    explicit HeldSounds(Mixer& mixer) : mixer_(mixer) {}

    /// For a tick of that many seconds.
    void update(std::span<const Cue> wanted, double dt);

private:
    struct Held {
        Cue cue;
        VoiceId voice{};
        /// Since a tick last asked for it.
        int missed_ticks = 0;
    };

    bool carry_on(const Cue& cue, bool from_any_source);
    VoiceId begin(const Cue& cue);

    Mixer& mixer_;
    std::vector<Held> held_;
};

} // namespace troupe::detail
