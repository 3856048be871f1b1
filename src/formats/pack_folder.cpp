#include "formats/pack_folder.hpp"

#include "formats/check_scripts.hpp"
#include "formats/readers.hpp"

#include <troupe/content/catalog.hpp>
#include <troupe/content/pack.hpp>
#include <troupe/formats/file_loader.hpp>

namespace troupe::formats {

namespace {

void pack_levels(PackWriter& pack, Loader& loader, const std::string& name) {
    const std::vector<LevelInfo> levels = loader.levels(name);
    for (std::size_t i = 0; i < levels.size(); ++i)
        pack.add(name, i, loader.map(name, levels[i].id.empty() ? levels[i].name : levels[i].id));
    pack.add(name, levels);
}

// The readers go by what a file holds, so a game can load a sound called "step.snd".
void pack_as_all_that_it_can_be(PackWriter& pack, Loader& loader, const std::string& name) {
    Findings misfits(Findings::Mode::collect);
    misfits.attempt([&] { pack.add(name, loader.sprite(name)); });
    misfits.attempt([&] { pack.add(name, loader.sound(name)); });
    misfits.attempt([&] { pack.add(name, loader.bitmap_font(name)); });
    misfits.attempt([&] { pack.add(name, loader.catalog(name)); });
    misfits.attempt([&] { pack.add(name, loader.json(name)); });
    misfits.attempt([&] { pack.add(name, loader.character(name)); });
    misfits.attempt([&] { pack_levels(pack, loader, name); });
}

} // namespace

std::string pack_folder(const Path& folder) {
    refuse_broken_scripts(folder);
    PackWriter pack;
    const std::unique_ptr<Loader> loader = file_loader(folder.string());
    for (const Path& file : files_under(folder)) {
        if (has_ending(file, ".ldtkl")) continue; // its project has all of it
        const std::string name = file.lexically_relative(folder).generic_string();
        switch (kind_of(file)) {
        case FileKind::tiled_map:
        case FileKind::tiled_world:
        case FileKind::ldtk: pack_levels(pack, *loader, name); break;
        case FileKind::sprite: pack.add(name, loader->sprite(name)); break;
        case FileKind::character: pack.add(name, loader->character(name)); break;
        case FileKind::sound: pack.add(name, loader->sound(name)); break;
        case FileKind::bitmap_font:
            pack.add(name, loader->bitmap_font(name));
            pack.add_bytes(name, loader->bytes(name));
            break;
        case FileKind::translation:
            if (has_ending(file, ".po")) pack.add(name, loader->catalog(name));
            break;
        case FileKind::tiled_part:
        case FileKind::font:
        case FileKind::data:
        case FileKind::other:
            pack.add_bytes(name, loader->bytes(name));
            pack_as_all_that_it_can_be(pack, *loader, name);
        }
    }
    return pack.finish(loader->sources());
}

} // namespace troupe::formats
