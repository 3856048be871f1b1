#include "formats/pack_folder.hpp"

#include "formats/readers.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/formats/file_loader.hpp>

namespace troupe::formats {

std::string pack_folder(const Path& folder) {
    PackWriter pack;
    const std::unique_ptr<Loader> loader = file_loader(folder.string());
    for (const Path& file : files_under(folder)) {
        const std::string name = file.lexically_relative(folder).generic_string();
        switch (kind_of(file)) {
        case FileKind::tiled_map:
        case FileKind::tiled_world:
        case FileKind::ldtk: {
            const std::vector<LevelInfo> levels = loader->levels(name);
            pack.add(name, levels);
            for (std::size_t i = 0; i < levels.size(); ++i) {
                const LevelInfo& level = levels[i];
                pack.add(name, i, loader->map(name, level.id.empty() ? level.name : level.id));
            }
            break;
        }
        case FileKind::sprite: pack.add(name, loader->sprite(name)); break;
        case FileKind::character: pack.add(name, loader->character(name)); break;
        case FileKind::sound: pack.add(name, loader->sound(name)); break;
        case FileKind::tiled_part: break; // the maps that use it have all of it
        case FileKind::font:
        case FileKind::other:
            if (!has_ending(file, ".ldtkl")) pack.add_bytes(name, loader->bytes(name));
        }
    }
    return pack.finish(loader->sources());
}

} // namespace troupe::formats
