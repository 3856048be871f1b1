#include "audio/mp3/synthesis.hpp"
#include "audio/sound_stream.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <string>

namespace troupe::detail {
namespace {

class Mp3Stream final : public BlockStream {
public:
    explicit Mp3Stream(std::string_view bytes)
        : bytes_(bytes), frames_(find_mp3_frames(bytes)), next_(frames_.start) {
        if (frames_.header.layer != 3) throw Error("of MPEG audio, only Layer III can be streamed");
        set_format(frames_.header.rate(), frames_.header.channels);
    }

private:
    bool decode_block(std::vector<std::int16_t>& samples) override {
        if (next_ == frames_.end) return false;
        const Mp3Header header = read_mp3_header(bytes_.substr(next_)).value();
        decode_frame(header, bytes_.substr(next_, header.size), samples);
        next_ += header.size;

        const auto index_of = [&](std::int64_t sample) {
            return static_cast<std::ptrdiff_t>(
                channels() * std::clamp<std::int64_t>(sample - decoded_, 0, header.samples()));
        };
        samples.erase(samples.begin() +
                          index_of(std::max(frames_.first_sample, frames_.end_sample)),
                      samples.end());
        samples.erase(samples.begin(), samples.begin() + index_of(frames_.first_sample));
        decoded_ += header.samples();
        return true;
    }

    void decode_frame(const Mp3Header& header, std::string_view frame,
                      std::vector<std::int16_t>& samples) {
        constexpr std::size_t furthest_back = 511;
        mp3::read_side_info(frame, header, side_);
        reservoir_.erase(0, reservoir_.size() - std::min(reservoir_.size(), furthest_back));
        const std::size_t before = reservoir_.size();
        reservoir_ += frame.substr(std::min(header.data_start(), frame.size()));

        // In a file that was cut from a longer one, the first frames lack their data and are
        // silent.
        const bool has_data = side_.main_data_begin <= before;
        BitReader data(
            std::string_view(reservoir_).substr(has_data ? before - side_.main_data_begin : 0));
        const auto stride = static_cast<std::size_t>(channels());
        for (int time = 0; time < header.samples() / mp3::lines_in_granule; ++time) {
            if (has_data) mp3::read_lines(data, header, side_, time);
            const std::size_t start = samples.size();
            samples.resize(start + stride * mp3::lines_in_granule);
            for (std::size_t channel = 0; channel < stride; ++channel) {
                synthesis_[channel].add(side_.granules[time][channel], &samples[start + channel],
                                        stride);
            }
        }
    }

    // A frame depends on those before it, and an MP3 file has no loop points but its ends.
    std::size_t rewind(std::size_t /*frame*/) override {
        next_ = frames_.start;
        decoded_ = 0;
        reservoir_.clear();
        synthesis_ = {};
        return 0;
    }

    std::string_view bytes_;
    Mp3Frames frames_;
    std::size_t next_;
    std::int64_t decoded_ = 0;
    std::string reservoir_;
    mp3::SideInfo side_;
    std::array<mp3::Synthesis, 2> synthesis_;
};

} // namespace

std::unique_ptr<SoundStream> open_mp3_stream(std::string_view bytes) {
    return std::make_unique<Mp3Stream>(bytes);
}

} // namespace troupe::detail
