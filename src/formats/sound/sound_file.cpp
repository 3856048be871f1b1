#include "formats/sound/sound_file.hpp"

#include "audio/sound_stream.hpp"
#include "core/bytes.hpp"
#include "formats/sound/decoders.hpp"

#include <algorithm>
#include <array>

namespace troupe::formats {
namespace {

bool can_be_streamed(const OggStream& stream) try {
    std::array<std::int16_t, 2> first{};
    return detail::open_vorbis_stream(stream.file)->read(first) > 0;
} catch (const Error&) {
    return false; // the other decoder says why, if it fails too
}

Sound decode_ogg_stream(const OggStream& stream) {
    if (stream.codec == OggStream::Codec::flac) return decode_flac(stream.file);
    if (stream.codec == OggStream::Codec::opus) return decode_with_sndfile(stream.file);
    if (can_be_streamed(stream)) return open_compressed(stream.file);
    // The streaming decoder lacks parts of the format that early encoders used.
    return decode_with_sndfile(stream.file);
}

Sound decode_ogg(std::string_view bytes, const Doubt& doubt) {
    const std::vector<OggStream> streams = split_ogg(bytes);
    if (!streams.back().has_end_mark && doubt)
        doubt("has no mark at its end, so it may be cut off");
    Sound sound = decode_ogg_stream(streams[0]);
    for (const OggStream& stream : std::span(streams).subspan(1)) {
        sound = unpacked(std::move(sound));
        const Sound next = unpacked(decode_ogg_stream(stream));
        if (next.rate != sound.rate || next.channels != sound.channels)
            throw Error("its rate or its channels change part way; save it again as one sound");
        append_samples(sound, next.samples);
    }
    const bool is_opus = streams[0].codec == OggStream::Codec::opus; // which counts at one rate
    read_loop_tags(sound, ogg_comments(streams[0]), is_opus ? 48'000 : sound.rate, doubt);
    return sound;
}

// libsndfile would play as much as there is, and say nothing.
Sound decode_chunks(std::string& bytes, SampleChunk chunk) {
    const std::size_t present = bytes.size() - std::min(chunk.start, bytes.size());
    if (chunk.size.value_or(0) > present) throw detail::CutOff();
    if (!bytes.starts_with("RIFF")) return decode_with_sndfile(bytes);
    // A recorder that was never closed leaves sizes that end the file before its samples.
    if (chunk.size == 0 && detail::ByteReader(bytes.substr(4, 4)).fixed(4) + 8 <= chunk.start) {
        bytes.replace(chunk.start - 4, 4, "\xff\xff\xff\xff");
    }
    const std::string_view samples =
        std::string_view(bytes).substr(chunk.start, chunk.size.value_or(present));
    const std::size_t format = bytes.find("fmt ");
    const bool holds_mp3 =
        format < chunk.start - 10 && bytes[format + 8] == 0x55 && bytes[format + 9] == 0;
    return holds_mp3 ? decode_mp3(samples) : decode_with_sndfile(bytes);
}

/// How much of the start is ID3 tags and their padding, which taggers put before any kind of file.
std::size_t leading_tags(std::string_view bytes) {
    std::size_t at = 0;
    while (bytes.substr(at).starts_with("ID3") && at + 10 <= bytes.size()) {
        std::size_t size = 0;
        for (const char byte : bytes.substr(at + 6, 4))
            size = size << 7 | static_cast<std::size_t>(byte & 0x7f);
        at += size + ((bytes[at + 5] & 0x10) != 0 ? 20 : 10);
        if (at > bytes.size()) throw detail::CutOff();
    }
    const std::size_t padded = std::min(bytes.find_first_not_of('\0', at), bytes.size());
    return is_mp3(bytes.substr(padded)) ? padded : at;
}

} // namespace

void append_samples(Sound& sound, std::span<const std::int16_t> samples) {
    if (sound.samples.size() + samples.size() > max_sound_samples)
        throw Error("it is longer than the limit of 268,435,456 samples");
    sound.samples.insert(sound.samples.end(), samples.begin(), samples.end());
}

Sound decode_sound(std::string bytes, const std::function<void(const std::string&)>& doubt) {
    bytes.erase(0, leading_tags(bytes));
    const std::optional<SampleChunk> chunk = find_sample_chunk(bytes);
    Sound sound = chunk                       ? decode_chunks(bytes, *chunk)
                  : bytes.starts_with("OggS") ? decode_ogg(bytes, doubt)
                  : bytes.starts_with("fLaC") ? decode_flac(bytes)
                  : is_mp3(bytes)             ? decode_mp3(bytes)
                                              : decode_with_sndfile(bytes);
    if (sound.samples.empty() && sound.compressed.empty())
        throw Error("is empty: it has no samples");
    if (bytes.starts_with("fLaC")) read_loop_tags(sound, flac_comments(bytes), sound.rate, doubt);
    check_loop(sound, doubt);
    return sound;
}

} // namespace troupe::formats
