#include "pipeline/check.hpp"

#include "content/auto_rules.hpp"
#include "content/collision.hpp"
#include "content/surface_rules.hpp"
#include "core/files.hpp"
#include "formats/bmfont/bmfont.hpp"
#include "formats/ignore_rules.hpp"
#include "formats/readers.hpp"
#include "formats/tiled/tiled.hpp"
#include "formats/tiled/xml.hpp"
#include "pipeline/check_po.hpp"
#include "pipeline/check_properties.hpp"
#include "pipeline/check_scripts.hpp"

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

void note_surfaces(const Map& map, const std::string& place, Findings& findings) {
    for (const Tile& tile : map.tiles) {
        const std::string unread = detail::read_surface(tile.type, tile.properties).unread;
        if (unread.empty()) continue;
        findings.note(fmt::format("{}: tile {}: {}, which does nothing; give it a number", place,
                                  tile.id, unread));
    }
}

void note_collision(const Map& map, const std::string& place, Findings& findings) {
    note_surfaces(map, place, findings);
    bool any_wall = false;
    const auto note = [&](const detail::Outline& outline, const std::string& what) {
        for (const CellPart& part : outline.parts)
            any_wall = any_wall || detail::has_tag(part.names, "wall");
        if (outline.exact || map.layout.orientation != Orientation::orthogonal) return;
        findings.note(fmt::format("{}: {} can only be approximated: exact shapes are boxes, level "
                                  "and upright lines, and floors of up to 45 degrees",
                                  place, what));
    };
    for (const Layer& layer : map.layers) {
        if (!detail::can_collide(layer)) continue;
        const detail::LayerOutlines outlines(map, layer);
        std::set<std::uint32_t> seen;
        const auto note_tile = [&](TileRef ref, const detail::Outline& outline) {
            const Tile& tile = map.tile(ref);
            note(outline,
                 fmt::format("the collision shape of tile {} of {}{}", tile.id,
                             quote(tile.tileset < 0 ? "" : map.tilesets[tile.tileset].name),
                             ref.flip() == Flip{} ? "" : ", when flipped,"));
        };
        layer.cells.for_each([&](Point, TileRef ref) {
            if (seen.insert(ref.key()).second) note_tile(ref, outlines.of_cell(ref));
        });
        for (const Decal& decal : layer.decals.all()) {
            if (decal.object < 0 && seen.insert(decal.tile.key()).second)
                note_tile(decal.tile, outlines.of_decal(decal.tile));
        }
        for (const MapObject& object : layer.objects) {
            detail::Outline outline = outlines.of_object(object);
            if (!object.tile) {
                note(outline, "object " + one_line(object.id) + ": its shape");
                continue;
            }
            // One note does for a whole forest.
            outline.exact = outline.exact || !seen.insert(object.tile.key()).second;
            note_tile(object.tile, outline);
        }
    }
    if (any_wall) return;
    findings.note(place + ": nothing is solid. For walls, name a layer, a class or an IntGrid "
                          "value \"walls\", or give tiles collision shapes");
}

void note_stale_tiles(const Map& map, const std::string& place, Findings& findings) {
    for (const Layer& layer : map.layers) {
        const std::int64_t stale = detail::count_stale_cells(map, layer);
        if (stale == 0) continue;
        findings.note(fmt::format(
            "{}: the layer {} has other tiles than its rules give, in {} of its cells; they stay "
            "until a game changes the IntGrid near them, or LDtk paints the layer again",
            place, quote(layer.name), stale));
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
            note_collision(map, place, reading.findings);
            note_stale_tiles(map, place, reading.findings);
            check_properties(map, report.file, place, reading.findings);
        });
    }
    report.tiles = reading.tiles_placed;
}

void check_as(FileKind kind, const Path& root, Reading& reading, PoChecker& translations,
              FileReport& report) {
    const Path& file = report.file;
    switch (kind) {
    case FileKind::tiled_map:
    case FileKind::tiled_world:
    case FileKind::ldtk:
        report.kind = kind == FileKind::tiled_map ? "map" : "world";
        return check_levels(root, reading, report);
    case FileKind::tiled_part:
        report.kind = has_ending(file, ".tiled-project") ? "project" : "tileset or template";
        return tiled::check_part(tiled::read_document(file, reading.files), reading);
    case FileKind::sprite:
        report.kind = "sprite";
        report.frames = std::ssize(read_sprite(file, reading).frames);
        return;
    case FileKind::character: {
        report.kind = "character";
        const Character character = read_character(file, reading);
        if (character.sprite) report.frames = std::ssize(character.sprite->frames);
        check_light_names(character.properties, one_line(file.generic_string()), reading.findings);
        return;
    }
    case FileKind::font: {
        report.kind = "font";
        const std::string bytes = read_file(file);
        at_place(one_line(file.generic_string()), [&] { return decode_font(bytes, 16); });
        return;
    }
    case FileKind::bitmap_font:
        report.kind = "font";
        read_bmfont(file);
        return;
    case FileKind::sound:
        report.kind = "sound";
        read_sound(file, reading);
        return;
    case FileKind::translation:
        report.kind = "translation";
        return translations.check(file, reading.findings);
    case FileKind::data: // only the game knows what it should hold
        report.kind = "data";
        read_file(file);
        return;
    case FileKind::other:
        read_file(file);
        throw Error(one_line(file.generic_string()) +
                    ": is not a map, tileset, sprite, character, font, sound or table");
    }
}

std::optional<FileReport> check_file(const Path& file, const Path& root, bool asked_for,
                                     PoChecker& translations) {
    FileReport report{file};
    Reading reading{.findings = Findings(Findings::Mode::collect)};
    bool skipped = false;
    reading.findings.attempt([&] {
        const bool is_po = has_ending(file, ".po") || has_ending(file, ".pot");
        const FileKind kind = is_po ? FileKind::translation : kind_of(file);
        skipped = kind == FileKind::other && !asked_for;
        if (!skipped) check_as(kind, root, reading, translations, report);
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
    const std::set<Path> files = is_folder ? IgnoreRules(path).files_under(path) : std::set{path};
    std::vector<FileReport> reports;
    PoChecker translations;
    for (const Path& file : files) {
        auto report = check_file(file.lexically_normal(), is_folder ? path : resolve(path, "."),
                                 !is_folder, translations);
        if (report) reports.push_back(std::move(*report));
    }
    check_scripts(path, reports);
    return reports;
}

} // namespace troupe::formats
