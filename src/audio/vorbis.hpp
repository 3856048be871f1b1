#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

struct stb_vorbis; // NOLINT(readability-identifier-naming)

namespace troupe::detail {

/// Decodes bytes that must outlive it.
class VorbisStream {
public:
    explicit VorbisStream(std::string_view bytes);

    int rate() const { return rate_; }
    int channels() const { return channels_; }
    /// Gives the number of samples, over all channels. 0 at the end.
    std::size_t read(std::span<std::int16_t> samples);
    /// To that sample of each channel. False if it cannot be found.
    bool seek(std::size_t frame);

private:
    std::unique_ptr<stb_vorbis, void (*)(stb_vorbis*)> decoder_;
    int rate_ = 0;
    int channels_ = 0;
};

} // namespace troupe::detail
