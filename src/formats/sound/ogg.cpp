// The decoders would play a damaged or cut-off file as far as it goes and say nothing, and they
// know only files of one stream.
#include "core/bytes.hpp"
#include "formats/sound/decoders.hpp"

#include <array>

namespace troupe::formats {
namespace {

constexpr std::array<std::uint32_t, 256> ogg_crc_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte << 24;
        for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31 != 0 ? 0x04c11db7 : 0);
        table.at(byte) = crc;
    }
    return table;
}();

struct OggPage {
    bool is_first = false;
    bool is_last = false;
    bool ends_in_a_packet = false;
    bool ends_a_packet = false;
    std::uint64_t stream = 0;
    std::uint64_t number = 0;
    std::string_view body{};
    std::string_view whole{};
};

OggPage take_ogg_page(std::string_view& bytes) {
    detail::ByteReader in(bytes);
    const char flags = in.take(14)[5];
    OggPage page{.is_first = (flags & 2) != 0, .is_last = (flags & 4) != 0};
    page.stream = in.fixed(4);
    page.number = in.fixed(4);
    const std::uint64_t stored_crc = in.fixed(4);
    const std::string_view sizes = in.take(in.fixed(1));
    std::size_t size = 0;
    for (const char each : sizes) size += static_cast<unsigned char>(each);
    page.ends_in_a_packet = sizes.ends_with('\xff');
    page.ends_a_packet = sizes.find_first_not_of('\xff') != std::string_view::npos;
    page.body = in.take(size);
    page.whole = bytes.substr(0, bytes.size() - in.rest().size());
    std::uint32_t crc = 0;
    for (std::size_t i = 0; i < page.whole.size(); ++i) {
        const auto byte = static_cast<unsigned char>(i >= 22 && i < 26 ? 0 : bytes[i]);
        crc = crc << 8 ^ ogg_crc_table[crc >> 24 ^ byte];
    }
    if (crc != stored_crc) throw Error("is damaged: a checksum does not match");
    bytes = in.rest();
    return page;
}

std::optional<OggStream::Codec> codec_of(std::string_view first_packet) {
    if (first_packet.starts_with("\1vorbis")) return OggStream::Codec::vorbis;
    if (first_packet.starts_with("OpusHead")) return OggStream::Codec::opus;
    if (first_packet.starts_with("\177FLAC")) return OggStream::Codec::flac;
    return {};
}

} // namespace

std::vector<OggStream> split_ogg(std::string_view bytes) {
    const bool is_speex = bytes.substr(0, 256).find("Speex   ") != std::string_view::npos;
    std::vector<OggStream> streams;
    OggPage latest; // of the last stream
    bool among_first_pages = false;
    bool among_tags = false;
    while (!bytes.empty()) {
        // Taggers add their own data after the end.
        if (latest.is_last && !bytes.starts_with("OggS")) break;
        const OggPage page = take_ogg_page(bytes);
        // Streams that begin together play together, and the first with sound is the one to hear.
        const auto codec = page.is_first && !among_first_pages ? codec_of(page.body) : std::nullopt;
        among_first_pages = page.is_first && (among_first_pages || codec);
        if (codec) {
            streams.push_back({*codec});
        } else if (streams.empty() || page.stream != latest.stream) {
            continue;
        } else if (page.number != latest.number + 1) {
            throw Error("is damaged: a part of it is missing");
        }
        OggStream& stream = streams.back();
        stream.file += stream.codec == OggStream::Codec::flac ? page.body : page.whole;
        if (codec == OggStream::Codec::flac) stream.file.erase(0, 9); // up to "fLaC"
        if (among_tags && !codec) stream.tags += page.body;
        among_tags = codec || (among_tags && !page.ends_a_packet);
        stream.has_end_mark = page.is_last;
        latest = page;
    }
    if (streams.empty()) {
        throw Error(
            std::string(is_speex ? "its codec is Speex" : "it has no sound of a known codec") +
            "; save it as Ogg Vorbis, Opus or FLAC");
    }
    if (latest.ends_in_a_packet) throw detail::CutOff();
    return streams;
}

} // namespace troupe::formats
