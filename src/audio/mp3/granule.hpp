#pragma once

#include "audio/bit_reader.hpp"
#include "audio/mp3/frames.hpp"

#include <array>
#include <span>

// From the bits of a Layer III frame to its frequency lines.
namespace troupe::detail::mp3 {

inline constexpr int lines_in_granule = 576;
inline constexpr int short_block = 2;

/// Frequency lines that share a scale factor.
struct Band {
    int start = 0;
    int width = 0;
    /// Of the three of a short block, or -1.
    int window = -1;
    int scale = 0;
    /// In the right channel of intensity stereo: whether `scale` is a place between the speakers.
    bool is_position = false;
};

/// 576 samples of one channel. The names are the standard's.
struct Granule {
    int part2_3_length = 0;
    int big_values = 0;
    int global_gain = 0;
    int scalefac_compress = 0;
    int block_type = 0;
    bool mixed_block = false;
    std::array<int, 3> table_select{};
    std::array<int, 3> subblock_gain{};
    /// The bands before the second table and before the third.
    std::array<int, 2> region_ends{};
    bool preflag = false;
    bool scalefac_scale = false;
    int count1table_select = 0;
    /// A bit for each group of scale factors that is the first granule's.
    int scfsi = 0;

    std::array<Band, 39> bands{};
    int band_count = 0;
    /// The lines of a short block are band by band, and within a band window by window.
    std::array<float, lines_in_granule> lines{};

    std::span<Band> used_bands() { return std::span(bands).first(band_count); }
};

struct SideInfo {
    /// How many bytes of the frame's data are in the frames before it.
    std::size_t main_data_begin = 0;
    /// By time, and then by channel.
    std::array<std::array<Granule, 2>, 2> granules{};
};

void read_side_info(std::string_view frame, const Mp3Header& header, SideInfo& side);
/// Fills the lines of the channels at one time, as left and right.
void read_lines(BitReader& data, const Mp3Header& header, SideInfo& side, int time);

} // namespace troupe::detail::mp3
