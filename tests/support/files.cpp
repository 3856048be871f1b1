#include "support/files.hpp"

#include "formats/check.hpp"

#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/draw_map.hpp>

#define ZLIB_CONST
#include <zlib.h>

namespace troupe::test {

Files::Files() { write_png("tiles.png", "rgrrggbb bwrrggbb"); }

void Files::write_png(const std::string& name, std::string_view rows) const {
    write(name, encode_png(image_of(rows)));
}

std::shared_ptr<Assets> Files::assets() const {
    return std::make_shared<Assets>(file_loader(folder.path()));
}

std::shared_ptr<const Map> Files::load(const std::string& name, std::string_view text) const {
    write(name, text);
    return assets()->map(name);
}

std::string Files::findings(const std::string& name) const {
    std::string lines;
    for (const formats::FileReport& report : formats::check_assets(folder.path(name))) {
        for (const std::string& fault : report.faults) lines += fault + "\n";
        for (const std::string& note : report.notes) lines += "note: " + note + "\n";
    }
    for (auto at = lines.find(folder.path()); at != std::string::npos;
         at = lines.find(folder.path())) {
        lines.erase(at, folder.path().size());
    }
    return lines;
}

std::string tmx(Size cells, std::string_view layers, std::string_view attributes,
                std::string_view tiles) {
    return fmt::format(R"(<map width="{}" height="{}" tilewidth="2" tileheight="2" {}>
<tileset firstgid="1" name="four" tilewidth="2" tileheight="2"><image source="tiles.png"/>{}</tileset>
{}
</map>)",
                       cells.width, cells.height, attributes, tiles, layers);
}

std::string csv_layer(std::string_view name, std::string_view gids, std::string_view attributes) {
    return fmt::format(R"(<layer name="{}" {}><data encoding="csv">{}</data></layer>)", name,
                       attributes, gids);
}

std::string rendered(const Map& map, std::optional<Area> view, std::int64_t milliseconds) {
    Image image(view.value_or(map.bounds).size());
    Canvas canvas = Canvas(image).seen_from(view.value_or(map.bounds).corner());
    draw_map(canvas, map, milliseconds);
    return text_of(image);
}

std::string deflated(std::string_view bytes, bool gzip) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view three = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < three.size() ? static_cast<unsigned char>(three[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= three.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

} // namespace troupe::test
