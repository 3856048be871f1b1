#include "audio/flac.hpp"

#include "audio/sound_stream.hpp"
#include "formats/sound/decoders.hpp"

#include <troupe/core/error.hpp>

#include <array>

namespace troupe::formats {
namespace {

/// Without its tags and pictures, if all of it can be streamed.
std::optional<Sound> streamed_flac(std::string_view bytes) try {
    const detail::FlacInfo info = detail::read_flac_info(bytes);
    const auto stream = detail::open_flac_stream(bytes);
    std::array<std::int16_t, 4096> block{};
    std::uint64_t samples = 0;
    while (const std::size_t count = stream->read(block)) {
        samples += count;
        if (samples > max_sound_samples) return {};
    }
    if (samples == 0 || samples != info.length * static_cast<unsigned>(info.channels)) return {};
    std::string bare("fLaC\x80\0\0\x22", 8);
    bare.append(bytes.substr(8, 34)).append(bytes.substr(info.start));
    return open_compressed(std::move(bare));
} catch (const Error&) {
    return {}; // the other decoder says why, if it fails too
}

} // namespace

Sound decode_flac(std::string_view bytes) {
    std::optional<Sound> sound = streamed_flac(bytes);
    return sound ? std::move(*sound) : decode_with_sndfile(bytes);
}

} // namespace troupe::formats
