#pragma once

#include <troupe/audio/sound.hpp>

#include <memory>
#include <span>

namespace troupe {

/// Names one playing of a sound. The default is none.
enum class VoiceId : std::uint64_t {};

/// Turns sounds into stereo samples. A game plays through its Context, and `run` owns the mixer.
/// Every call is safe from any thread.
class Mixer {
public:
    /// For `play`.
    static constexpr int max_voices = 48;

    explicit Mixer(int rate = 48'000);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// The same sound begun twice at one moment in the same style plays once, not twice as loud.
    /// Gives none if it does not play.
    VoiceId play(std::shared_ptr<const Sound> sound, const SoundStyle& style = {});
    /// These two never give way to another sound, so the caller keeps their number down.
    VoiceId sustain(std::shared_ptr<const Sound> sound, const SoundStyle& style = {});
    VoiceId loop(std::shared_ptr<const Sound> sound, const SoundStyle& style = {});
    /// Also while it fades out.
    bool is_playing(VoiceId voice) const;
    /// Glides to that gain, pan and pitch. False if the voice is over.
    bool set_style(VoiceId voice, const SoundStyle& style);
    /// Fades it out over that many seconds.
    void stop(VoiceId voice, double fade_seconds);
    /// Takes back a `stop`, if the voice has not died away.
    void resume(VoiceId voice);
    /// Quickly fades out all that `play` began.
    void stop_played();

    /// Cross-fades to a looping track, or to silence for null. The one that is playing plays on.
    /// With a `next`, whatever is playing gives way to that at the end of its loop, with no gap.
    void set_music(std::shared_ptr<const Sound> track, double fade_seconds,
                   std::shared_ptr<const Sound> next = {});
    void set_volumes(Volumes volumes);
    /// Silent, with everything holding its place.
    void set_paused(bool paused);
    /// Effects that are playing and not fading out.
    int voices() const;

    /// Fills in the next samples, left then right. None is beyond 1 either way.
    void mix(std::span<float> stereo);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
