#include "formats/sound/decoders.hpp"

#include <algorithm>
#include <array>

namespace troupe::formats {
namespace {

/// A container of chunks, each a name, a size and a body.
struct ChunkLayout {
    std::string_view magic;
    std::string_view samples;
    bool big_endian = false;
    std::size_t first = 12;
    std::size_t name_bytes = 4;
    std::size_t size_bytes = 4;
    std::size_t alignment = 2;
    bool size_counts_header = false;
};

constexpr std::array<ChunkLayout, 6> chunk_layouts{{
    {"RIFF", "data"},
    {"RF64", "data"},
    {"RIFX", "data", true},
    {"FORM", "SSND", true},
    {"caff", "data", true, 8, 4, 8, 1},
    {"riff", "data", false, 40, 16, 8, 8, true},
}};

std::uint64_t header_number(std::string_view field, bool big_endian) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < field.size(); ++i)
        value =
            value << 8 | static_cast<unsigned char>(field[big_endian ? i : field.size() - 1 - i]);
    return value;
}

// A program that wrote to a pipe could not know the size, and put about the most there is.
SampleChunk sample_chunk(std::size_t start, std::uint64_t size) {
    return {start, size < 0x7f000000 ? std::optional(size) : std::nullopt};
}

} // namespace

std::optional<SampleChunk> find_sample_chunk(std::string_view bytes) {
    if (bytes.starts_with(".snd") && bytes.size() >= 12) {
        return sample_chunk(header_number(bytes.substr(4, 4), true),
                            header_number(bytes.substr(8, 4), true));
    }
    const auto layout = std::ranges::find(chunk_layouts, bytes.substr(0, 4), &ChunkLayout::magic);
    if (layout == chunk_layouts.end()) return {};
    const std::size_t header = layout->name_bytes + layout->size_bytes;
    for (std::size_t at = layout->first; at + header <= bytes.size();) {
        std::uint64_t size = header_number(
            bytes.substr(at + layout->name_bytes, layout->size_bytes), layout->big_endian);
        if (layout->size_counts_header) size -= std::min<std::uint64_t>(size, header);
        if (bytes.substr(at, 4) == layout->samples) {
            if (layout->magic == "RF64" && at >= 36)
                size = header_number(bytes.substr(28, 8), false);
            return sample_chunk(at + header, size);
        }
        if (size > bytes.size()) break;
        at += header + (size + layout->alignment - 1) / layout->alignment * layout->alignment;
    }
    return {};
}

} // namespace troupe::formats
