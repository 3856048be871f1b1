#pragma once

#include <troupe/audio/sound.hpp>

#include <memory>

namespace troupe::detail {

/// Where a sound is, from the nearest camera.
struct Bearing {
    /// In pixels.
    double distance = 0;
    double pan = 0;
};

/// A sound that a tick asks for.
struct Cue {
    enum class Kind : std::uint8_t { play, sustain, loop };

    Kind kind = Kind::play;
    std::shared_ptr<const Sound> sound{};
    SoundStyle style{};
    /// Tells one actor's from another's. 0 for nobody's.
    std::uint64_t source = 0;
    Bearing bearing{};

    /// Its style, faded and panned by its bearing.
    SoundStyle heard() const;
};

/// What a game wants heard after its last tick. It only goes out, and so is in no checksum.
struct Soundtrack {
    struct Source {
        std::uint64_t id = 0;
        Bearing bearing{};
    };

    /// Those that begin now, and play out.
    std::vector<Cue> cues;
    /// Those that sound for as long as each tick asks for them.
    std::vector<Cue> held;
    /// Where the sources of earlier cues have got to.
    std::vector<Source> sources;
    std::shared_ptr<const Sound> music;
    std::shared_ptr<const Sound> next_music;
    double fade = 0;

    /// Refuses a faulty sound or style.
    void add(Cue cue);
};

} // namespace troupe::detail
