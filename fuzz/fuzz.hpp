#pragma once

#include "core/files.hpp"
#include "formats/readers.hpp"

#include <troupe/stage/stage.hpp>

#include <unistd.h>

// A target defines `try_input`. Only an Error is an allowed way for it to fail.
namespace troupe::fuzz {

void try_input(std::string_view bytes);

/// Writes the input beside copies of fuzz/files, which it can refer to.
inline std::filesystem::path as_file(const char* name, std::string_view bytes) {
    struct Folder {
        std::filesystem::path path =
            std::filesystem::temp_directory_path() / ("troupe-fuzz-" + std::to_string(getpid()));

        Folder() { std::filesystem::copy(TROUPE_FUZZ_FILES, path); }
        Folder(const Folder&) = delete;
        Folder& operator=(const Folder&) = delete;
        ~Folder() {
            std::error_code ignored;
            std::filesystem::remove_all(path, ignored);
        }
    };
    static const Folder folder;
    write_file(folder.path / name, bytes);
    return folder.path / name;
}

inline formats::Reading every_fault() {
    return {.findings = formats::Findings(formats::Findings::Mode::collect)};
}

inline void play(Stage& stage) {
    Context ctx;
    stage.tick(ctx);
    Image frame({48, 32});
    Canvas canvas(frame);
    stage.draw(canvas);
}

/// Makes rules run and terrains spread.
inline void edit(Stage& stage) {
    const Map& map = stage.map();
    for (int i = 0; i < std::ssize(map.layers); ++i) {
        const Layer& layer = map.layers[static_cast<std::size_t>(i)];
        const Point cell = layer.cells.area().corner();
        if (layer.cells.area().empty()) continue;
        stage.set_tile(i, cell, stage.tile(i, cell));
        for (const Tileset& tileset : map.tilesets) {
            if (tileset.terrain_sets.empty()) continue;
            stage.set_terrain(i, cell, stage.terrain(i, cell));
            stage.set_terrain(i, cell, tileset.terrain_sets.back().terrains.back().name);
        }
    }
}

/// What loads must also be safe to play.
inline void play_levels(const std::filesystem::path& path) {
    const formats::LevelFile file(path);
    for (std::size_t i = 0; i < file.levels().size(); ++i) {
        formats::Reading reading = every_fault();
        Stage stage(std::make_shared<const Map>(file.read(i, reading)));
        play(stage);
        edit(stage);
        play(stage);
    }
}

} // namespace troupe::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        troupe::fuzz::try_input({reinterpret_cast<const char*>(data), size});
    } catch (const troupe::Error&) { // NOLINT(bugprone-empty-catch): a clear refusal is a pass
    }
    return 0;
}
