#include "formats/sound_file.hpp"

#include "core/bytes.hpp"

#include <troupe/core/geometry.hpp>

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace troupe::formats {
namespace {

using detail::ByteReader;

constexpr std::array<std::uint32_t, 256> ogg_crc_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte << 24;
        for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31 != 0 ? 0x04c11db7 : 0);
        table.at(byte) = crc;
    }
    return table;
}();

// Both decoders would play a damaged or cut-off file as far as it goes, and say nothing.
void check_ogg_pages(std::string_view bytes) {
    for (bool last = false; !last;) {
        ByteReader in(bytes);
        const std::string_view head = in.take(22);
        const std::uint64_t stored_crc = in.fixed(4);
        std::size_t body = 0;
        for (const char size : in.take(in.fixed(1))) body += static_cast<unsigned char>(size);
        in.take(body);
        std::uint32_t crc = 0;
        for (std::size_t i = 0; i < bytes.size() - in.rest().size(); ++i) {
            const auto byte = static_cast<unsigned char>(i >= 22 && i < 26 ? 0 : bytes[i]);
            crc = crc << 8 ^ ogg_crc_table[crc >> 24 ^ byte];
        }
        if (crc != stored_crc) throw Error("is damaged: a checksum does not match");
        bytes = in.rest();
        last = (head[5] & 4) != 0 || bytes.empty(); // some encoders leave out the end flag
    }
}

void check_wav_length(std::string_view bytes) {
    ByteReader in(bytes);
    for (in.take(12); in.rest().size() >= 8;) {
        const bool is_data = in.take(4) == "data";
        const std::uint64_t size = in.fixed(4);
        // A program that wrote to a pipe could not know the size, and put about the most there is.
        if (is_data && size > in.rest().size() && size < 0x7ff00000) throw detail::CutOff();
        if (is_data) return;
        in.take(std::min<std::uint64_t>(size + size % 2, in.rest().size()));
    }
}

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

Sound decode(std::string_view bytes) {
    MemoryFile memory{bytes};
    SF_VIRTUAL_IO io = memory_io;
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(
        sf_open_virtual(&io, SFM_READ, &info, &memory), sf_close);
    if (!file) throw Error("is not a WAV or Ogg sound, or its header is damaged");
    check_sound_format(info.samplerate, info.channels);
    Sound sound{info.samplerate, info.channels};
    // As floats, since libsndfile does not scale a file of floats when asked for whole numbers.
    std::array<float, 4096> block{};
    for (sf_count_t got = 0; (got = sf_read_float(file.get(), block.data(), block.size())) > 0;) {
        if (sound.samples.size() + got > max_sound_samples)
            throw Error("it is longer than the limit of 268,435,456 samples");
        for (const float sample : std::span(block).first(got)) {
            sound.samples.push_back(
                static_cast<std::int16_t>(std::clamp(rounded(sample * 32768.0), -32768, 32767)));
        }
    }
    return sound;
}

} // namespace

Sound decode_sound(std::string bytes) {
    if (bytes.starts_with("RIFF")) check_wav_length(bytes);
    if (!bytes.starts_with("OggS")) return decode(bytes);
    check_ogg_pages(bytes);
    const bool is_vorbis = bytes.substr(0, 64).find("\x01vorbis") != std::string::npos;
    return is_vorbis ? open_vorbis(std::move(bytes)) : decode(bytes);
}

} // namespace troupe::formats
