#include "fuzz.hpp"

#include "audio/sound_stream.hpp"

#include <array>

// The engine's own decoders: FLAC and MP3.
void troupe::fuzz::try_input(std::string_view bytes) {
    const auto stream = bytes.starts_with("fLaC") ? detail::open_flac_stream(bytes)
                                                  : detail::open_mp3_stream(bytes);
    std::array<std::int16_t, 4096> block{};
    for (int left = 20; left > 0 && stream->read(block) > 0;) --left;
    stream->seek(bytes.size());
    stream->read(block);
}
