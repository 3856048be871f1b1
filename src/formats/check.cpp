#include "formats/check.hpp"

#include "content/collision.hpp"
#include "core/files.hpp"
#include "formats/readers.hpp"
#include "formats/tiled/tiled.hpp"
#include "formats/tiled/xml.hpp"

#include <troupe/content/assets.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> characters_near(const Path& map_file, const Path& root) {
    std::set<std::string> names;
    for (const std::string& folder :
         character_folders(map_file.lexically_proximate(root).generic_string())) {
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(root / folder / ".", ignored)) {
            if (!has_ending(entry.path(), ".character.json")) continue;
            names.insert(entry.path().stem().stem().string());
        }
    }
    return {names.begin(), names.end()};
}

void note_near_classes(const Map& map, const std::string& place,
                       const std::vector<std::string>& characters, Findings& findings) {
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            if (object.type.empty() || std::ranges::count(characters, object.type) > 0) continue;
            if (const auto near = near_miss(object.type, characters)) {
                findings.note(
                    fmt::format("{}: object {}: the class {} spawns nothing; did you mean {}?",
                                place, one_line(object.id), quote(object.type), quote(*near)));
            }
        }
    }
}

void note_rough_shapes(const Map& map, const std::string& place, Findings& findings) {
    const char* const why =
        "can only be approximated: exact shapes are boxes and floors of up to 45 degrees";
    for (const Layer& layer : map.layers) {
        if (!detail::can_collide(layer)) continue;
        std::set<std::uint32_t> seen;
        layer.cells.for_each([&](Point, TileRef ref) {
            const Tile& tile = map.tile(ref);
            if (tile.collision.empty() || !seen.insert(ref.key()).second) return;
            if (detail::outline_of_tile(tile, ref.flip(), layer.layout.tile, {"wall"}).exact)
                return;
            findings.note(
                fmt::format("{}: the collision shape of tile {} of {}{} {}", place, tile.id,
                            quote(map.tilesets.at(static_cast<std::size_t>(tile.tileset)).name),
                            ref.flip() == Flip{} ? "" : ", when flipped,", why));
        });
        if (!detail::is_collision_layer(layer)) continue;
        for (const MapObject& object : layer.objects) {
            if (detail::outline_of_object(object).exact) continue;
            findings.note(
                fmt::format("{}: object {}: its shape {}", place, one_line(object.id), why));
        }
    }
}

void check_levels(const Path& root, Reading& reading, FileReport& report) {
    const LevelFile file(report.file);
    const std::vector<std::string> characters = characters_near(report.file, root);
    report.levels = std::ssize(file.levels());
    for (std::size_t i = 0; i < file.levels().size(); ++i) {
        reading.findings.attempt([&] {
            const Map map = file.read(i, reading);
            std::string place = one_line(report.file.generic_string());
            if (!map.level.id.empty()) place += ": level " + quote(map.level.name);
            for (const Layer& layer : map.layers) report.objects += std::ssize(layer.objects);
            note_near_classes(map, place, characters, reading.findings);
            note_rough_shapes(map, place, reading.findings);
        });
    }
    report.tiles = reading.tiles_placed;
}

void check_as(FileKind kind, const Path& root, Reading& reading, FileReport& report) {
    const Path& file = report.file;
    switch (kind) {
    case FileKind::tiled_map:
    case FileKind::tiled_world:
    case FileKind::ldtk:
        report.kind = kind == FileKind::tiled_map ? "map" : "world";
        return check_levels(root, reading, report);
    case FileKind::tiled_part:
        report.kind = "tileset or template";
        return tiled::check_part(tiled::read_document(file, reading.files), reading);
    case FileKind::sprite:
        report.kind = "sprite";
        report.frames = std::ssize(read_sprite(file, reading).frames);
        return;
    case FileKind::character:
        report.kind = "character";
        if (const auto sprite = read_character(file, reading).sprite)
            report.frames = std::ssize(sprite->frames);
        return;
    case FileKind::font: {
        report.kind = "font";
        const std::string bytes = read_file(file);
        at_place(one_line(file.generic_string()), [&] { return decode_font(bytes, 16); });
        return;
    }
    case FileKind::sound:
        report.kind = "sound";
        read_sound(file, reading.files);
        return;
    case FileKind::other:
        read_file(file);
        throw Error(one_line(file.generic_string()) +
                    ": is not a map, tileset, sprite, character, font or sound");
    }
}

std::optional<FileReport> check_file(const Path& file, const Path& root, bool asked_for) {
    FileReport report{file};
    Reading reading{.findings = Findings(Findings::Mode::collect)};
    bool skipped = false;
    reading.findings.attempt([&] {
        const FileKind kind = kind_of(file);
        skipped = kind == FileKind::other && !asked_for;
        if (!skipped) check_as(kind, root, reading, report);
    });
    if (skipped) return {};
    report.faults = reading.findings.faults();
    report.notes = reading.findings.notes();
    return report;
}

} // namespace

std::vector<FileReport> check_assets(const Path& path) {
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    const std::set<Path> files = is_folder ? files_under(path) : std::set{path};
    std::vector<FileReport> reports;
    for (const Path& file : files) {
        auto report =
            check_file(file.lexically_normal(), is_folder ? path : resolve(path, "."), !is_folder);
        if (report) reports.push_back(std::move(*report));
    }
    return reports;
}

} // namespace troupe::formats
