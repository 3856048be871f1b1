#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// The frames of an MPEG audio file, seen from outside.
namespace troupe::detail {

struct Mp3Header {
    int layer = 3;
    /// 0 to 2 for MPEG-1, 3 to 5 for MPEG-2, and 6 to 8 for MPEG-2.5.
    int rate_index = 0;
    int channels = 1;
    bool has_crc = false;
    bool is_mid_side = false;
    bool is_intensity = false;
    /// In bytes, with the header. 0 for a free bit rate.
    std::size_t size = 0;

    bool is_mpeg_1() const { return rate_index < 3; }
    int rate() const;
    /// Of one channel.
    int samples() const { return layer == 1 ? 384 : layer == 2 || is_mpeg_1() ? 1152 : 576; }
    /// Where the main data of Layer III begin, after the side information.
    std::size_t data_start() const;
};

/// Empty if the bytes do not begin with one.
std::optional<Mp3Header> read_mp3_header(std::string_view bytes);

/// The whole frames of one format that a file begins with.
struct Mp3Frames {
    Mp3Header header{};
    /// Of the frames with sound, in bytes.
    std::size_t start = 0;
    std::size_t end = 0;
    std::int64_t count = 0;
    /// How many the encoder says there are, or 0.
    std::int64_t promised = 0;
    /// The decoded samples of one channel that are the sound, without what the encoder added.
    std::int64_t first_sample = 0;
    std::int64_t end_sample = 0;
};

/// Refuses a file that begins with none.
Mp3Frames find_mp3_frames(std::string_view bytes);

} // namespace troupe::detail
