#include "support/files.hpp"

#include "core/files.hpp"
#include "pipeline/check.hpp"
#include "pipeline/pack/pack_folder.hpp"

#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/draw_map.hpp>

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
        for (const std::string& note : report.notes) {
            if (note.find("nothing is solid") == std::string::npos) lines += "note: " + note + "\n";
        }
    }
    for (auto at = lines.find(folder.path()); at != std::string::npos;
         at = lines.find(folder.path())) {
        lines.erase(at, folder.path().size());
    }
    return lines;
}

std::string pack_of(const std::string& folder) {
    const Folder out;
    formats::pack_folder(folder, out.path("pack"));
    return read_file(out.path("pack"));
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

} // namespace troupe::test
