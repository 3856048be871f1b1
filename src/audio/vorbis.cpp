// stb_vorbis leaves macros such as L, C and R behind, so nothing else is compiled with it.
#include "audio/sound_stream.hpp"

#include <troupe/core/error.hpp>

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_FAST_SCALED_FLOAT
#include <stb_vorbis.h>

namespace troupe::detail {
namespace {

class VorbisStream final : public SoundStream {
public:
    explicit VorbisStream(std::string_view bytes)
        : decoder_(stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(bytes.data()),
                                          static_cast<int>(bytes.size()), nullptr, nullptr),
                   stb_vorbis_close) {
        if (!decoder_) throw Error("it is not Ogg Vorbis, or its header is damaged");
        const stb_vorbis_info info = stb_vorbis_get_info(decoder_.get());
        set_format(static_cast<int>(info.sample_rate), info.channels);
    }

    std::size_t read(std::span<std::int16_t> samples) override {
        const int frames = stb_vorbis_get_samples_short_interleaved(
            decoder_.get(), channels(), samples.data(), static_cast<int>(samples.size()));
        return static_cast<std::size_t>(frames) * static_cast<std::size_t>(channels());
    }

    bool seek(std::size_t frame) override {
        // The start is found with no search, and so also in a file whose pages are numbered oddly.
        if (frame == 0) return stb_vorbis_seek_start(decoder_.get()) != 0;
        return stb_vorbis_seek(decoder_.get(), static_cast<unsigned>(frame)) != 0;
    }

private:
    std::unique_ptr<stb_vorbis, void (*)(stb_vorbis*)> decoder_;
};

} // namespace

std::unique_ptr<SoundStream> open_vorbis_stream(std::string_view bytes) {
    return std::make_unique<VorbisStream>(bytes);
}

} // namespace troupe::detail
