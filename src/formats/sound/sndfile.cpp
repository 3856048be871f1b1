// What libsndfile does: it reads the formats that a game cannot stream, and writes FLAC.
#include "formats/sound/decoders.hpp"
#include "formats/sound/sound_file.hpp"

#include <troupe/core/error.hpp>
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

/// Where a file that is being written grows.
struct GrowingFile {
    std::string bytes;
    sf_count_t at = 0;

    static GrowingFile& of(void* user) { return *static_cast<GrowingFile*>(user); }
};

constexpr SF_VIRTUAL_IO growing_io{
    [](void* user) -> sf_count_t { return std::ssize(GrowingFile::of(user).bytes); },
    [](sf_count_t offset, int from, void* user) {
        auto& [bytes, at] = GrowingFile::of(user);
        const sf_count_t size = std::ssize(bytes);
        const sf_count_t base = from == SEEK_SET ? 0 : from == SEEK_CUR ? at : size;
        return at = base + std::clamp(offset, -base, size - base);
    },
    nullptr,
    [](const void* from, sf_count_t count, void* user) {
        auto& [bytes, at] = GrowingFile::of(user);
        bytes.replace(at, count, static_cast<const char*>(from), count);
        at += count;
        return count;
    },
    [](void* user) { return GrowingFile::of(user).at; },
};

} // namespace

Sound compressed_losslessly(Sound sound) {
    if (!sound.compressed.empty()) return sound;
    GrowingFile flac;
    SF_VIRTUAL_IO io = growing_io;
    SF_INFO info{};
    info.samplerate = sound.rate;
    info.channels = sound.channels;
    info.format = int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_16;
    SNDFILE* file = sf_open_virtual(&io, SFM_WRITE, &info, &flac);
    if (file == nullptr) return sound; // FLAC lacks some rates
    const sf_count_t count = std::ssize(sound.samples);
    const bool is_whole = sf_write_short(file, sound.samples.data(), count) == count;
    if (sf_close(file) != 0 || !is_whole || std::ssize(flac.bytes) >= 2 * count) return sound;
    return {sound.rate,       sound.channels, {}, std::move(flac.bytes),
            sound.loop_start, sound.loop_end};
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

} // namespace troupe::formats
