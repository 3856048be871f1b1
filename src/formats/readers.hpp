#pragma once

#include "formats/ldtk/project.hpp"
#include "formats/reading.hpp"

#include <troupe/audio/sound.hpp>
#include <troupe/content/character.hpp>
#include <troupe/content/map.hpp>

// The readers, chosen by what a file is.
namespace troupe::formats {

enum class FileKind : std::uint8_t {
    other,
    tiled_map,
    tiled_part, // a tileset or a template
    tiled_world,
    ldtk,
    sprite,
    character,
    font,
    bitmap_font,
    sound,
    translation, // a .po or .pot file in a folder `translations`
    data,        // the game's own JSON, XML, CSV or Yarn
};

/// By its ending, and for plain JSON and XML by what it holds.
FileKind kind_of(const Path& file, FileSource& files = FileSource::disk());

/// Whether a pack has the bytes of such a file. Of the others it has only what they are read as.
bool is_packed_whole(FileKind kind);

/// A file of one or more levels: a Tiled map, a Tiled world or an LDtk project.
class LevelFile {
public:
    explicit LevelFile(const Path& file, FileSource& files = FileSource::disk());

    const std::vector<LevelInfo>& levels() const { return project_ ? project_->levels() : levels_; }
    /// By id, name or "world/name". An empty name is the first level.
    std::size_t find(const std::string& level) const;
    Map read(std::size_t index, Reading& reading) const;

private:
    Path file_;
    std::optional<ldtk::Project> project_;
    std::vector<LevelInfo> levels_;
    bool is_world_ = false;
};

/// An Aseprite file, its exported JSON (whose picture `sheet` may name), a GIF, or a picture as one
/// frame.
Sprite read_sprite(const Path& file, Reading& reading, const std::optional<Path>& sheet = {});
Sound read_sound(const Path& file, Reading& reading);
Character read_character(const Path& file, Reading& reading);

} // namespace troupe::formats
