#include "export/game_icon.hpp"

#include "core/bytes.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "platform/icon.hpp"

#include <troupe/core/names.hpp>

#include <array>

namespace troupe::tool {
namespace {

// A player in a jester's cap.
Image default_icon() {
    constexpr std::string_view art = ".kkkkkkkkkkkkkk."
                                     "kkkkkkkkkkkkkkkk"
                                     "kkkrrrkkkktttkkk"
                                     "kkrrrrrkktttttkk"
                                     "kyrkrrrrttttktyk"
                                     "kyykrrrrttttkyyk"
                                     "kkkkrrrrttttkkkk"
                                     "kkkyyyyyyyyyykkk"
                                     "kkkkwwwwwwwwkkkk"
                                     "kkkkwkwwwwkwkkkk"
                                     "kkkkwkwwwwkwkkkk"
                                     "kkkkwwwwwwwwkkkk"
                                     "kkkkwwrwwrwwkkkk"
                                     "kkkkkwwrrwwkkkkk"
                                     "kkkkkkwwwwkkkkkk"
                                     ".kkkkkkkkkkkkkk.";
    constexpr std::string_view letters = ".krtyw";
    constexpr std::array colors{transparent,   rgb(0x2b2848), rgb(0xe0524d),
                                rgb(0x3fb8a8), rgb(0xffd166), rgb(0xfff8ec)};
    Image icon({16, 16});
    for (std::size_t i = 0; i < art.size(); ++i)
        icon.pixels()[i] = to_pixel(colors.at(letters.find(art[i])));
    return icon;
}

} // namespace

Image game_icon(const Game& game) {
    const Path file = game.assets / detail::icon_file;
    if (game.assets.empty() || !std::filesystem::exists(file)) return default_icon();
    const std::string bytes = read_file(file);
    return at_place(one_line(file.string()), [&] { return decode_image(bytes); });
}

std::string encode_ico(const Image& picture) {
    constexpr std::array sides{16, 24, 32, 48, 64, 128, 256};
    detail::ByteWriter index;
    index.fixed(0, 2);
    index.fixed(1, 2); // an icon, not a cursor
    index.fixed(sides.size(), 2);
    std::string pictures;
    for (const int side : sides) {
        const std::string png = encode_png(detail::icon_of(picture, side));
        index.fixed(side % 256, 1);
        index.fixed(side % 256, 1);
        index.fixed(0, 2);  // no palette
        index.fixed(1, 2);  // planes
        index.fixed(32, 2); // bits a pixel
        index.fixed(png.size(), 4);
        index.fixed(6 + 16 * sides.size() + pictures.size(), 4);
        pictures += png;
    }
    return index.bytes + pictures;
}

} // namespace troupe::tool
