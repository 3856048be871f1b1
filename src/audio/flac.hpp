#pragma once

#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// What the start of a FLAC file says.
struct FlacInfo {
    int rate = 0;
    int channels = 0;
    int bits = 0;
    /// In samples of one channel, or 0 if the writer did not know.
    std::uint64_t length = 0;
    /// Where the first frame is, after the tags and pictures.
    std::size_t start = 0;
};

/// Refuses more than 24 bits a sample.
FlacInfo read_flac_info(std::string_view bytes);

} // namespace troupe::detail
