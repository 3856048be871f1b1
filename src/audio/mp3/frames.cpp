#include "audio/mp3/frames.hpp"

#include "audio/bit_reader.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <array>

namespace troupe::detail {
namespace {

int kilobits_of(const Mp3Header& header, int index) {
    constexpr std::array<std::array<int, 15>, 5> rates{{
        {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
    }};
    return rates[header.is_mpeg_1() ? header.layer - 1 : header.layer == 1 ? 3 : 4][index];
}

// An encoder may put a frame with no sound first, to give the length and how much silence it added.
void read_encoder_frame(std::string_view frame, Mp3Frames& frames) {
    constexpr int decoder_delay = 529;
    const std::size_t at = frames.header.data_start() - (frames.header.has_crc ? 2 : 0);
    const std::string_view tag = frame.substr(std::min(at, frame.size()));
    if (frames.header.layer != 3 || !(tag.starts_with("Xing") || tag.starts_with("Info"))) return;
    frames.start = frame.size();
    BitReader in(tag);
    in.skip(60);
    const int fields = in.take(4);
    if ((fields & 1) == 0) return;
    in.skip(1);
    frames.promised = in.take(31);
    in.skip(((fields & 2) != 0 ? 32 : 0) + ((fields & 4) != 0 ? 800 : 0) +
            ((fields & 8) != 0 ? 32 : 0));
    const bool names_encoder = in.peek(8) != 0;
    in.skip(168);
    const int before = names_encoder ? in.take(12) : 0;
    const int after = names_encoder ? in.take(12) : 0;
    if (frames.promised == 0) return;
    frames.first_sample = before + decoder_delay;
    frames.end_sample = frames.promised * frames.header.samples() - after + decoder_delay;
}

} // namespace

int Mp3Header::rate() const {
    return std::array{44'100, 48'000, 32'000}[rate_index % 3] >> (rate_index / 3);
}

std::size_t Mp3Header::data_start() const {
    const std::size_t side = is_mpeg_1() ? (channels == 1 ? 17 : 32) : (channels == 1 ? 9 : 17);
    return side + (has_crc ? 6 : 4);
}

std::optional<Mp3Header> read_mp3_header(std::string_view bytes) {
    BitReader in(bytes);
    if (bytes.size() < 4 || in.take(11) != 0x7ff) return {};
    const int version = in.take(2);
    Mp3Header header{.layer = 4 - in.take(2), .has_crc = !in.flag()};
    const int bit_rate = in.take(4);
    const int rate = in.take(2);
    if (version == 1 || header.layer == 4 || bit_rate == 15 || rate == 3) return {};
    const int padding = in.take(2) >> 1;
    const int mode = in.take(2);
    header.rate_index = rate + (version == 3 ? 0 : version == 2 ? 3 : 6);
    header.channels = mode == 3 ? 1 : 2;
    header.is_mid_side = in.flag() && mode == 1;
    header.is_intensity = in.flag() && mode == 1;
    const int slot = header.layer == 1 ? 4 : 1;
    const int slots = header.samples() * 125 / slot * kilobits_of(header, bit_rate) / header.rate();
    if (bit_rate != 0) header.size = static_cast<std::size_t>(slots + padding) * slot;
    return header;
}

Mp3Frames find_mp3_frames(std::string_view bytes) {
    const std::optional<Mp3Header> first = read_mp3_header(bytes);
    if (!first || first->size == 0 || first->size > bytes.size())
        throw Error("is cut off, or is not an MP3 sound");
    Mp3Frames frames{.header = *first};
    read_encoder_frame(bytes.substr(0, first->size), frames);
    for (frames.end = frames.start;; ++frames.count) {
        const std::optional<Mp3Header> next = read_mp3_header(bytes.substr(frames.end));
        if (!next || next->size == 0 || next->size > bytes.size() - frames.end ||
            next->layer != first->layer || next->rate_index != first->rate_index ||
            next->channels != first->channels) {
            break;
        }
        frames.end += next->size;
    }
    // Files that were joined have more frames than the first one promised.
    const std::int64_t decoded = frames.count * first->samples();
    frames.end_sample =
        frames.count > frames.promised ? decoded : std::min(frames.end_sample, decoded);
    return frames;
}

} // namespace troupe::detail
