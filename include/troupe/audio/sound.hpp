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
    /// Channels side by side. Empty if it is still compressed.
    std::vector<std::int16_t> samples{};
    /// A whole Ogg Vorbis, MP3 or FLAC file, which is decoded as it plays.
    std::string compressed{};
    /// When it loops, it goes back to `loop_start` on reaching `loop_end`. Both count the samples
    /// of one channel, and an end of 0 is the sound's own.
    int loop_start = 0;
    int loop_end = 0;

    bool operator==(const Sound&) const = default;

    TROUPE_FIELDS(rate, channels, samples, compressed, loop_start, loop_end)
};

/// Over both channels: 46 minutes of stereo at 48 kHz.
inline constexpr std::size_t max_sound_samples = std::size_t{1} << 28;

/// Refuses a rate outside 1,000 to 768,000, and more than two channels.
void check_sound_format(int rate, int channels);

/// Keeps an Ogg Vorbis, MP3 or FLAC file compressed. The Vorbis decoder trusts its tables, so give
/// it the game's own files and never a player's.
Sound open_compressed(std::string bytes);
/// With samples in place of `compressed`.
Sound unpacked(Sound sound);

inline constexpr double max_pitch = 16;

/// How to play a sound.
struct SoundStyle {
    /// From 0 to 16.
    double gain = 1;
    /// From -1, all to the left, to 1.
    double pan = 0;
    /// How much faster and higher, from 1/16 to 16.
    double pitch = 1;
    /// When this many of the same sound are playing, the oldest gives way. Of loops, the quietest.
    int voices = 4;
    /// It plays even when all voices are busy, only another like it can end it early, and the
    /// music is turned down under it.
    bool priority = false;
    /// For a sound on a stage: how far from the middle of the view it is heard, in pixels. 0 is
    /// the view's width.
    double range = 0;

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
