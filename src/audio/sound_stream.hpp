#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Decodes a compressed file, a little at a time. It ends where the file is damaged.
class SoundStream {
public:
    virtual ~SoundStream() = default;

    int rate() const { return rate_; }
    int channels() const { return channels_; }
    /// Gives the number of samples, over all channels. 0 at the end.
    virtual std::size_t read(std::span<std::int16_t> samples) = 0;
    /// Back to that sample of each channel. False if it cannot be found.
    virtual bool seek(std::size_t frame) = 0;

protected:
    void set_format(int rate, int channels);

private:
    int rate_ = 0;
    int channels_ = 0;
};

/// A stream whose file is a row of blocks.
class BlockStream : public SoundStream {
public:
    std::size_t read(std::span<std::int16_t> samples) final;
    bool seek(std::size_t frame) final;

private:
    /// Adds the next block's samples, which may be none. False at the end.
    virtual bool decode_block(std::vector<std::int16_t>& samples) = 0;
    /// Goes to a block that starts no later than that frame, and gives the frame where it starts.
    virtual std::size_t rewind(std::size_t frame) = 0;
    /// Up to that many samples, and none only at the end.
    std::span<const std::int16_t> take(std::size_t most);

    std::vector<std::int16_t> block_;
    std::size_t taken_ = 0;
};

// The bytes must outlive the stream. Each refuses a file whose header is wrong.

/// By what the file holds.
std::unique_ptr<SoundStream> open_stream(std::string_view bytes);
std::unique_ptr<SoundStream> open_vorbis_stream(std::string_view bytes);
std::unique_ptr<SoundStream> open_flac_stream(std::string_view bytes);
std::unique_ptr<SoundStream> open_mp3_stream(std::string_view bytes);

} // namespace troupe::detail
