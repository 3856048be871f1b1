#include "studio/gif.hpp"

#include "core/files.hpp"

#include <optional>
#include <unordered_map>

namespace troupe::detail {
namespace {

constexpr std::size_t most_colors = 255; // and one for "as in the last frame"

struct Indexed {
    std::vector<std::uint8_t> palette;
    std::vector<std::uint8_t> pixels;
};

// Colours that agree in the bits of `mask` share an entry, which is the first of them. Empty if
// there are too many.
std::optional<Indexed> index_colors(const Image& frame, const Image& last, Pixel mask) {
    Indexed indexed{{0, 0, 0}, {}};
    indexed.pixels.reserve(frame.pixels().size());
    std::unordered_map<Pixel, std::uint8_t> entries;
    for (std::size_t i = 0; i < frame.pixels().size(); ++i) {
        const Pixel pixel = frame.pixels()[i];
        if (!last.pixels().empty() && pixel == last.pixels()[i]) {
            indexed.pixels.push_back(0);
            continue;
        }
        const auto [entry, is_new] =
            entries.try_emplace(pixel & mask, static_cast<std::uint8_t>(entries.size() + 1));
        if (entries.size() > most_colors) return {};
        for (int shift = 0; is_new && shift < 24; shift += 8)
            indexed.palette.push_back(static_cast<std::uint8_t>(pixel >> shift));
        indexed.pixels.push_back(entry->second);
    }
    return indexed;
}

CGIF* begin_gif(const std::string& path, Size size) {
    write_file(path, "");
    CGIF_Config config{};
    config.path = path.c_str();
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(size.width);
    config.height = static_cast<std::uint16_t>(size.height);
    CGIF* gif = cgif_newgif(&config);
    if (gif == nullptr) fail_to_write(path);
    return gif;
}

} // namespace

GifWriter::GifWriter(std::string path, Size size)
    : path_(std::move(path)), gif_(begin_gif(path_, size), cgif_close) {}

void GifWriter::add(const Image& frame, int hundredths) {
    std::optional<Indexed> indexed;
    // The last mask leaves 128 colours, so it always fits.
    for (const Pixel mask :
         {0xffffff, 0xfcfcfc, 0xf8f8f8, 0xf0f0f0, 0xe0f0e0, 0xe0e0e0, 0xc0e0c0}) {
        if (!indexed) indexed = index_colors(frame, last_, mask);
    }
    CGIF_FrameConfig config{};
    config.pLocalPalette = indexed->palette.data();
    config.numLocalPaletteEntries = static_cast<std::uint16_t>(indexed->palette.size() / 3);
    config.pImageData = indexed->pixels.data();
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    if (!last_.size().empty()) config.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
    config.delay = static_cast<std::uint16_t>(hundredths);
    if (cgif_addframe(gif_.get(), &config) != CGIF_OK) fail_to_write(path_);
    last_ = frame;
}

void GifWriter::finish() {
    if (cgif_close(gif_.release()) != CGIF_OK) fail_to_write(path_);
}

} // namespace troupe::detail
