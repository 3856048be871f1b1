#pragma once

#include <troupe/audio/sound.hpp>

#include <memory>
#include <span>

namespace troupe {

/// Turns sounds into stereo samples. A game plays through its Context, and `run` owns the mixer.
/// Every call is safe from any thread.
class Mixer {
public:
    static constexpr int max_voices = 48;

    explicit Mixer(int rate = 48'000);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// The same sound begun twice at one moment in the same style plays once, not twice as loud.
    void play(std::shared_ptr<const Sound> sound, const SoundStyle& style = {});
    /// Cross-fades to a looping track, or to silence for null. The one that is playing plays on.
    void set_music(std::shared_ptr<const Sound> track, double fade_seconds);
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
