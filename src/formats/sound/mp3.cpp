// libsndfile stops at a length that it guesses from the first frame, so MP3 goes to its decoder
// directly.
#include "core/bytes.hpp"
#include "formats/sound/decoders.hpp"

#include <mpg123.h>

#include <algorithm>
#include <memory>

namespace troupe::formats {
namespace {

using Mp3Decoder = std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)>;

Mp3Decoder mp3_decoder(std::string_view bytes) {
    Mp3Decoder decoder(mpg123_new(nullptr, nullptr), mpg123_delete);
    if (!decoder) throw std::bad_alloc();
    mpg123_param(decoder.get(), MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_NO_RESYNC,
                 0);
    mpg123_format_none(decoder.get());
    mpg123_format2(decoder.get(), 0, MPG123_MONO | MPG123_STEREO, MPG123_ENC_SIGNED_16);
    mpg123_open_feed(decoder.get());
    mpg123_feed(decoder.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return decoder;
}

// Tags and padding may follow the last frame, but no more sound.
void check_mp3_tail(std::string_view tail) {
    if (tail.starts_with('\xff')) throw detail::CutOff();
    for (const std::string_view tag : {"TAG", "ID3", "APETAGEX", "LYRICS"}) {
        if (tail.starts_with(tag)) return;
    }
    for (std::size_t at = 0; at < tail.size(); ++at) {
        if (is_mp3(tail.substr(at))) throw Error("is damaged: a part of it cannot be decoded");
    }
}

} // namespace

bool is_mp3(std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    // Eleven set bits, then a layer, where AAC has none, and a bit rate.
    return bytes.size() >= 4 && byte(0) == 0xff && byte(1) >= 0xe0 && (byte(1) & 6) != 0 &&
           byte(2) < 0xf0;
}

Sound decode_mp3(std::string_view bytes) {
    const Mp3Decoder decoder = mp3_decoder(bytes);
    std::optional<Sound> sound;
    std::int64_t promised = 0;
    std::size_t end = 0;
    for (;;) {
        unsigned char* block = nullptr;
        std::size_t size = 0;
        const int result = mpg123_decode_frame(decoder.get(), nullptr, &block, &size);
        if (result == MPG123_NEW_FORMAT) {
            long rate = 0;
            int channels = 0;
            mpg123_getformat(decoder.get(), &rate, &channels, nullptr);
            if (!sound) {
                sound = Sound{static_cast<int>(rate), channels};
                promised = mpg123_length(decoder.get()); // only a header gives it
            } else if (rate != sound->rate || channels != sound->channels) {
                throw Error("its rate or its channels change part way; save it again as one sound");
            }
            continue;
        }
        if (result != MPG123_OK || !sound) break;
        append_samples(*sound, {reinterpret_cast<const std::int16_t*>(block), size / 2});
        mpg123_frameinfo frame{};
        mpg123_info(decoder.get(), &frame);
        end = static_cast<std::size_t>(mpg123_framepos(decoder.get()) + frame.framesize);
    }
    if (!sound) throw Error("is cut off, or is not an MP3 sound");
    const std::int64_t length = std::ssize(sound->samples) / sound->channels;
    if (promised <= 0 || length != promised)
        check_mp3_tail(bytes.substr(std::min(end, bytes.size())));
    // Encoders differ on whether the header's own frame counts.
    if (length + 1152 < promised) throw detail::CutOff();
    return std::move(*sound);
}

} // namespace troupe::formats
