#include "formats/sound/sound_file.hpp"

#include "audio/vorbis.hpp"
#include "core/bytes.hpp"
#include "formats/sound/decoders.hpp"

#include <troupe/core/geometry.hpp>
#include <troupe/core/names.hpp>

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <memory>

namespace troupe::formats {
namespace {

struct MemoryFile {
    std::string_view bytes;
    sf_count_t at = 0;

    static MemoryFile& of(void* user) { return *static_cast<MemoryFile*>(user); }
};

constexpr SF_VIRTUAL_IO memory_io{
    [](void* user) -> sf_count_t { return std::ssize(MemoryFile::of(user).bytes); },
    [](sf_count_t offset, int from, void* user) {
        auto& [bytes, at] = MemoryFile::of(user);
        const sf_count_t size = std::ssize(bytes);
        const sf_count_t base = from == SEEK_SET ? 0 : from == SEEK_CUR ? at : size;
        return at = base + std::clamp(offset, -base, size - base);
    },
    [](void* into, sf_count_t count, void* user) {
        auto& [bytes, at] = MemoryFile::of(user);
        const auto got = static_cast<sf_count_t>(bytes.copy(static_cast<char*>(into), count, at));
        at += got;
        return got;
    },
    nullptr,
    [](void* user) { return MemoryFile::of(user).at; },
};

std::string why_not_opened(std::string_view bytes) {
    const char* const cure = "; save it as WAV, Ogg, FLAC or MP3";
    if (sf_error(nullptr) != SF_ERR_UNRECOGNISED_FORMAT || bytes.starts_with("RIFF"))
        return "cannot be decoded (" + one_line(sf_strerror(nullptr)) + ")" + cure;
    if (bytes.find("ftyp") == 4 || bytes.starts_with("\xff\xf1") || bytes.starts_with("\xff\xf9"))
        return std::string("its codec is AAC or another of MP4's") + cure;
    return "is not a WAV, AIFF, Ogg, FLAC or MP3 sound";
}

// From a WAV's `smpl` chunk or an AIFF's instrument. libsndfile gives the first sample outside.
void read_sampler_loop(Sound& sound, SNDFILE* file) {
    SF_INSTRUMENT instrument{};
    if (sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_FALSE) return;
    const auto& loop = instrument.loops[0];
    // Some editors write a loop from a sample to itself for none.
    if (instrument.loop_count < 1 || loop.mode == SF_LOOP_NONE || loop.end == loop.start + 1)
        return;
    sound.loop_start = static_cast<int>(std::min<std::size_t>(loop.start, max_sound_samples));
    sound.loop_end = static_cast<int>(std::min<std::size_t>(loop.end, max_sound_samples));
}

Sound decode_with_sndfile(std::string_view bytes) {
    MemoryFile memory{bytes};
    SF_VIRTUAL_IO io = memory_io;
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(
        sf_open_virtual(&io, SFM_READ, &info, &memory), sf_close);
    if (!file) throw Error(why_not_opened(bytes));
    check_sound_format(info.samplerate, info.channels);
    Sound sound{info.samplerate, info.channels};
    read_sampler_loop(sound, file.get());
    // As floats, since libsndfile does not scale a file of floats when asked for whole numbers.
    std::array<float, 4096> block{};
    std::array<std::int16_t, 4096> whole{};
    bool failed = false;
    for (sf_count_t got = 1; got > 0;) {
        got = sf_read_float(file.get(), block.data(), block.size());
        failed = failed || sf_error(file.get()) != SF_ERR_NO_ERROR;
        std::ranges::transform(block, whole.begin(), [](float sample) {
            return static_cast<std::int16_t>(std::clamp(rounded(sample * 32768.0), -32768, 32767));
        });
        append_samples(sound, std::span(whole).first(std::max<sf_count_t>(got, 0)));
    }
    // Only FLAC's count is exact and the writer's own. The other files' sizes have been checked.
    const bool is_flac = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
    const bool has_count = is_flac && info.frames != SF_COUNT_MAX;
    if (has_count ? std::ssize(sound.samples) / info.channels < info.frames : failed)
        throw Error(memory.at == std::ssize(bytes) ? "is cut off, or damaged near its end"
                                                   : "is damaged: a part of it cannot be decoded");
    return sound;
}

bool can_be_streamed(const OggStream& stream) try {
    std::array<std::int16_t, 2> first{};
    return detail::VorbisStream(stream.file).read(first) > 0;
} catch (const Error&) {
    return false; // the other decoder says why, if it fails too
}

Sound decode_ogg_stream(const OggStream& stream) {
    if (stream.codec != OggStream::Codec::vorbis) return decode_with_sndfile(stream.file);
    if (can_be_streamed(stream)) return open_vorbis(stream.file);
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
                  : is_mp3(bytes)             ? decode_mp3(bytes)
                                              : decode_with_sndfile(bytes);
    if (sound.samples.empty() && sound.vorbis.empty()) throw Error("is empty: it has no samples");
    if (bytes.starts_with("fLaC")) read_loop_tags(sound, flac_comments(bytes), sound.rate, doubt);
    check_loop(sound, doubt);
    return sound;
}

} // namespace troupe::formats
