#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// A recorded sound, at any sample rate, in one channel or two.
struct Sound {
    /// Samples a second.
    int rate = 44'100;
    int channels = 1;
    /// Channels side by side. Empty if it is still packed.
    std::vector<std::int16_t> samples{};
    /// A whole Ogg Vorbis file, which is unpacked as it plays.
    std::string vorbis{};

    bool operator==(const Sound&) const = default;

    TROUPE_FIELDS(rate, channels, samples, vorbis)
};

/// Over both channels: 46 minutes of stereo at 48 kHz.
inline constexpr std::size_t max_sound_samples = std::size_t{1} << 28;

/// Refuses a rate outside 1,000 to 768,000, and more than two channels.
void check_sound_format(int rate, int channels);

/// Keeps an Ogg Vorbis file packed. The decoder trusts its tables, so give it the game's own files
/// and never a player's.
Sound open_vorbis(std::string bytes);
/// With samples in place of `vorbis`.
Sound unpacked(Sound sound);

/// How to play a sound once.
struct SoundStyle {
    /// From 0 to 16.
    double gain = 1;
    /// From -1, all to the left, to 1.
    double pan = 0;
    /// How much faster and higher, from 1/16 to 16.
    double pitch = 1;
    /// When this many of the same sound are playing, the oldest gives way.
    int voices = 4;
    /// It plays even when all voices are busy, and only another like it can end it early.
    bool priority = false;

    bool operator==(const SoundStyle&) const = default;
    /// Refuses a value outside its range.
    void check() const;
};

/// The player's settings, each from 0 to 1. They are squared, which sounds about even.
struct Volumes {
    double music = 0.7;
    double effects = 0.9;
};

} // namespace troupe
