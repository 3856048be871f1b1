#pragma once

#include <troupe/audio/mixer.hpp>
#include <troupe/context/soundtrack.hpp>

namespace troupe::detail {

/// Plays each cue once, however often its tick is played. After a rollback, a cue of the corrected
/// ticks takes over a voice of its sound from the wrong ones, and the voices left over fade.
class OneShots {
public:
    explicit OneShots(Mixer& mixer) : mixer_(mixer) {}

    /// The cues of the tick that makes that many. They wait for `update`.
    void add(std::span<const Cue> cues, std::int64_t ticks);
    /// Only that many ticks stand.
    void roll_back(std::int64_t ticks);
    /// That many can no longer change.
    void confirm(std::int64_t ticks) { confirmed_ = ticks; }
    /// In the present, after a tick of that many seconds.
    void update(std::span<const Soundtrack::Source> sources, double dt);
    void stop_all();

private:
    struct Shot {
        Cue cue;
        std::int64_t ticks = 0;
        VoiceId voice{};
        /// For how many seconds it has been fading as a mistake.
        double cancelled_for = 0;
    };

    bool take_over(const Shot& shot, bool from_any_source);
    bool follow(const Shot& shot, std::span<const Soundtrack::Source> sources);

    Mixer& mixer_;
    std::vector<Shot> waiting_;
    std::vector<Shot> begun_; // while they may be rolled back, or are following their source
    std::vector<Shot> rolled_back_;
    std::int64_t confirmed_ = 0;
};

} // namespace troupe::detail
