#include "formats/readers.hpp"

#include "content/levels.hpp"
#include "core/files.hpp"
#include "formats/aseprite/aseprite.hpp"
#include "formats/sound_file.hpp"
#include "formats/tiled/tiled.hpp"
#include "formats/tiled/xml.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::formats {
namespace {

FileKind kind_of_contents(const Node& root) {
    if (!root.is_object()) return FileKind::other;
    const std::string type = root["type"].is_text() ? root["type"].text() : "";
    if (type == "map" || (root["layers"] && root["tilewidth"])) return FileKind::tiled_map;
    if (type == "tileset" || type == "template") return FileKind::tiled_part;
    if (root["defs"] && root["jsonVersion"]) return FileKind::ldtk;
    return root["frames"] && root["meta"] ? FileKind::sprite : FileKind::other;
}

} // namespace

FileKind kind_of(const Path& file, FileSource& files) {
    const auto is = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::any_of(
            endings, [&](std::string_view ending) { return has_ending(file, ending); });
    };
    if (is({".character.json"})) return FileKind::character;
    if (is({".tmx", ".tmj"})) return FileKind::tiled_map;
    if (is({".tsx", ".tsj", ".tx", ".tj", ".tiled-project"})) return FileKind::tiled_part;
    if (is({".world"})) return FileKind::tiled_world;
    if (is({".ldtk"})) return FileKind::ldtk;
    if (is({".aseprite", ".ase", ".png", ".jpg", ".jpeg", ".bmp", ".gif"})) return FileKind::sprite;
    if (is({".ttf", ".otf"})) return FileKind::font;
    if (is({".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aiff"})) return FileKind::sound;
    return is({".json", ".xml"}) ? kind_of_contents(tiled::read_document(file, files))
                                 : FileKind::other;
}

LevelFile::LevelFile(const Path& file, FileSource& files) : file_(file) {
    if (has_ending(file, ".ldtkl")) {
        throw Error(one_line(file.generic_string()) +
                    ": is one level of an LDtk project; name the .ldtk file and the level");
    }
    const FileKind kind = kind_of(file, files);
    is_world_ = kind == FileKind::tiled_world;
    if (kind == FileKind::ldtk) {
        project_.emplace(file, files);
    } else if (is_world_) {
        levels_ = tiled::read_world(file, files);
    } else if (kind == FileKind::tiled_map || kind == FileKind::other) {
        levels_ = {{.name = file.stem().string()}};
    } else {
        files.bytes(file); // a missing file is the first thing to know
        throw Error(one_line(file.generic_string()) +
                    ": is not a Tiled map, a Tiled world or an LDtk project");
    }
}

std::size_t LevelFile::find(const std::string& level) const {
    return at_place(one_line(file_.generic_string()),
                    [&] { return detail::find_level(levels(), level); });
}

Map LevelFile::read(std::size_t index, Reading& reading) const {
    if (project_) return project_->read_level(index, reading);
    if (!is_world_) return tiled::read_map(tiled::read_document(file_, reading.files), reading);
    const LevelInfo& info = levels_.at(index);
    const Path path = resolve(file_, info.id);
    Map map = tiled::read_map(at_place(one_line(file_.generic_string()),
                                       [&] { return tiled::read_document(path, reading.files); }),
                              reading);
    map.level = info;
    return map;
}

Sound read_sound(const Path& file, FileSource& files) {
    std::string bytes = files.bytes(file);
    return at_place(one_line(file.generic_string()),
                    [&] { return decode_sound(std::move(bytes)); });
}

Sprite read_sprite(const Path& file, Reading& reading, const std::optional<Path>& sheet) {
    if (has_ending(file, ".json")) return read_aseprite_json(file, sheet, reading);
    if (has_ending(file, ".aseprite") || has_ending(file, ".ase")) {
        const std::string bytes = reading.files.bytes(file);
        return at_place(one_line(file.generic_string()), [&] { return read_aseprite(bytes); });
    }
    const auto image = reading.image(file);
    return {.size = image->size(), .frames = {{.picture = {image, image->area()}}}};
}

} // namespace troupe::formats
