// stb_vorbis leaves macros such as L, C and R behind, so nothing else is compiled with it.
#include "audio/vorbis.hpp"

#include <troupe/core/error.hpp>

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_FAST_SCALED_FLOAT
#include <stb_vorbis.h>

namespace troupe::detail {

VorbisStream::VorbisStream(std::string_view bytes)
    : decoder_(stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(bytes.data()),
                                      static_cast<int>(bytes.size()), nullptr, nullptr),
               stb_vorbis_close) {
    if (!decoder_) throw Error("it is not Ogg Vorbis, or its header is damaged");
    const stb_vorbis_info info = stb_vorbis_get_info(decoder_.get());
    rate_ = static_cast<int>(info.sample_rate);
    channels_ = info.channels;
}

std::size_t VorbisStream::read(std::span<std::int16_t> samples) {
    const int frames = stb_vorbis_get_samples_short_interleaved(
        decoder_.get(), channels_, samples.data(), static_cast<int>(samples.size()));
    return static_cast<std::size_t>(frames) * static_cast<std::size_t>(channels_);
}

bool VorbisStream::seek(std::size_t frame) {
    // The start is found with no search, and so also in a file whose pages are numbered oddly.
    if (frame == 0) return stb_vorbis_seek_start(decoder_.get()) != 0;
    return stb_vorbis_seek(decoder_.get(), static_cast<unsigned>(frame)) != 0;
}

} // namespace troupe::detail
