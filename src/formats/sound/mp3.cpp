// A decoder would play a damaged or cut-off file as far as it goes, and say nothing.
#include "audio/mp3/frames.hpp"
#include "core/bytes.hpp"
#include "formats/sound/decoders.hpp"

namespace troupe::formats {
namespace {

// Tags and padding may follow the last frame, but no more sound.
void check_mp3_tail(std::string_view tail) {
    if (const auto next = detail::read_mp3_header(tail); next && next->size <= tail.size())
        throw Error("its rate or its channels change part way; save it again as one sound");
    if (tail.starts_with('\xff')) throw detail::CutOff();
    for (const std::string_view tag : {"TAG", "ID3", "APETAGEX", "LYRICS"}) {
        if (tail.starts_with(tag)) return;
    }
    for (std::size_t at = 0; at < tail.size(); ++at) {
        if (is_mp3(tail.substr(at))) throw Error("is damaged: a part of it cannot be decoded");
    }
}

} // namespace

bool is_mp3(std::string_view bytes) { return detail::read_mp3_header(bytes).has_value(); }

Sound decode_mp3(std::string_view bytes) {
    const auto first = detail::read_mp3_header(bytes);
    if (first && first->size == 0) return decode_with_sndfile(bytes); // a free bit rate
    const detail::Mp3Frames frames = detail::find_mp3_frames(bytes);
    if (frames.promised == 0 || frames.count != frames.promised)
        check_mp3_tail(bytes.substr(frames.end));
    // Encoders differ on whether the header's own frame counts.
    if (frames.count + 1 < frames.promised) throw detail::CutOff();
    if (frames.end_sample <= frames.first_sample) return {};
    bytes = bytes.substr(0, frames.end);
    return frames.header.layer == 3 ? open_compressed(std::string(bytes))
                                    : decode_with_sndfile(bytes);
}

} // namespace troupe::formats
