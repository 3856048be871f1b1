#include "formats/readers.hpp"

#include "content/levels.hpp"
#include "core/files.hpp"
#include "formats/aseprite/aseprite.hpp"
#include "formats/bmfont/bmfont.hpp"
#include "formats/gif.hpp"
#include "formats/po/po_file.hpp"
#include "formats/sound/sound_file.hpp"
#include "formats/tiled/tiled.hpp"
#include "formats/tiled/xml.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::formats {
namespace {

bool has_keys(const Node& object, std::initializer_list<std::string_view> keys) {
    return object.is_object() && std::ranges::all_of(keys, [&](std::string_view key) {
               return static_cast<bool>(object[key]);
           });
}

bool is_sheet(const Node& root) {
    const Node frames = root["frames"];
    const auto is_frame = [](const Node& frame) {
        return frame.is_object() && has_keys(frame["frame"], {"x", "y", "w", "h"});
    };
    if (!root["meta"].is_object()) return false;
    if (frames.is_array()) return is_frame(frames[0]);
    return frames.is_object() && !frames.keys().empty() && is_frame(frames[frames.keys()[0]]);
}

// A game's own data may well have a "type" of "map", so it takes several keys that the editor
// always writes.
FileKind kind_of_contents(const Node& root) {
    if (!root.is_object()) return FileKind::data;
    const std::string type = root["type"].is_text() ? root["type"].text() : "";
    const bool is_signed = has_keys(root, {"tiledversion"});
    const bool has_tiles = has_keys(root, {"tilewidth", "tileheight"});
    if (type == "map" ? is_signed || (has_tiles && root["orientation"])
                      : has_tiles && has_keys(root, {"orientation", "layers", "tilesets"})) {
        return FileKind::tiled_map;
    }
    if (type == "tileset" && (is_signed || (has_tiles && root["tilecount"])))
        return FileKind::tiled_part;
    if (type == "template" && has_keys(root["object"], {"rotation", "visible"}))
        return FileKind::tiled_part;
    if (has_keys(root, {"defs", "jsonVersion"})) return FileKind::ldtk;
    return is_sheet(root) ? FileKind::sprite : FileKind::data;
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
    if (is({".ttf", ".otf", ".ttc"})) return FileKind::font;
    if (is({".fnt"}) || (is({".xml", ".txt"}) && is_bmfont(files.bytes(file))))
        return FileKind::bitmap_font;
    if (is({".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aif", ".aiff", ".aifc"}))
        return FileKind::sound;
    if (is_translation(file)) return FileKind::translation;
    if (is({".csv", ".tsv", ".yarn"})) return FileKind::data;
    return is({".json", ".xml"}) ? kind_of_contents(tiled::read_document(file, files))
                                 : FileKind::other;
}

bool is_packed_whole(FileKind kind) {
    return kind == FileKind::other || kind == FileKind::data || kind == FileKind::font ||
           kind == FileKind::bitmap_font || kind == FileKind::tiled_part;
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
    } else if (kind == FileKind::tiled_map || kind == FileKind::data || kind == FileKind::other) {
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

Sound read_sound(const Path& file, Reading& reading) {
    std::string bytes = reading.files.bytes(file);
    const std::string place = one_line(file.generic_string());
    return at_place(place, [&] {
        return decode_sound(std::move(bytes), [&](const std::string& doubt) {
            reading.findings.note(place + ": " + doubt);
        });
    });
}

Sprite read_sprite(const Path& file, Reading& reading, const std::optional<Path>& sheet) {
    if (has_ending(file, ".json")) return read_aseprite_json(file, sheet, reading);
    const std::string bytes = reading.files.bytes(file);
    const std::string place = one_line(file.generic_string());
    if (is_aseprite(bytes) || has_ending(file, ".aseprite") || has_ending(file, ".ase"))
        return at_place(place, [&] { return read_aseprite(bytes); });
    if (is_gif(bytes)) return at_place(place, [&] { return read_gif(bytes); });
    const auto image = reading.image(file);
    return {.size = image->size(), .frames = {{.picture = {image, image->area()}}}};
}

} // namespace troupe::formats
