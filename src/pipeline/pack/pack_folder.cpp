#include "pipeline/pack/pack_folder.hpp"

#include "formats/folder_digest.hpp"
#include "formats/folder_loader.hpp"
#include "formats/ignore_rules.hpp"
#include "formats/readers.hpp"
#include "formats/sound/sound_file.hpp"
#include "pipeline/check_scripts.hpp"
#include "pipeline/pack/field_writer.hpp"

#include <troupe/content/catalog.hpp>

#include <algorithm>

namespace troupe::formats {
namespace {

using detail::PackEntry;

/// Adds one file after another to a pack, and holds little more than one in memory.
class Packer {
public:
    Packer(const Path& folder, ArchiveWriter& archive)
        : loader_(folder_loader(folder)), archive_(archive),
          images_(archive, [this](const Image& image) { return file_of(image); }) {
        loader_->files().on_use = [this](const SourceFile& file) {
            used_[file.name] = file.digest;
        };
    }

    void add_file(const Path& file, const std::string& name) {
        const FileKind kind = kind_of(file);
        switch (kind) {
        case FileKind::tiled_map:
        case FileKind::tiled_world:
        case FileKind::ldtk:
            add_levels(name);
            for (const auto& [other, digest] : used_) map_references_[name].push_back(other);
            break;
        case FileKind::sprite: add(PackEntry::sprite, name, loader_->sprite(name)); break;
        case FileKind::character: add(PackEntry::character, name, loader_->character(name)); break;
        case FileKind::sound: add_sound(name); break;
        case FileKind::bitmap_font:
            add(PackEntry::bitmap_font, name, loader_->bitmap_font(name));
            add_bytes(name);
            break;
        case FileKind::translation:
            if (has_ending(file, ".po")) add(PackEntry::catalog, name, loader_->catalog(name));
            break;
        case FileKind::tiled_part:
        case FileKind::font:
        case FileKind::data:
        case FileKind::other: add_bytes(name); add_as_all_that_it_can_be(name);
        }
        add_sources(name, kind == FileKind::tiled_map || kind == FileKind::tiled_world);
        loader_->drop_level_files();
        if (kind == FileKind::sprite) loader_->reading().images.clear();
        loader_->reading().trim_images();
    }
    /// So that the folder's digest need not parse them again.
    const KnownReferences& map_references() const { return map_references_; }

private:
    template <class Asset>
    void add(PackEntry kind, const std::string& name, const Asset& asset, std::size_t level = 0,
             ArchiveWriter::Storage storage = {}) {
        const std::size_t blob = FieldWriter(archive_, images_).add_blob(asset, storage);
        archive_.add_entry(name, {kind, level, blob});
    }

    void add_bytes(const std::string& name) {
        archive_.add_entry(name, {PackEntry::bytes, 0, archive_.add_blob(loader_->bytes(name))});
    }

    void add_sound(const std::string& name) {
        // The tables at the start of a Vorbis file are worth deflating only if it is short.
        constexpr std::size_t short_sound = 65'536;
        const Sound sound = compressed_losslessly(loader_->sound(name));
        add(PackEntry::sound, name, sound, 0,
            sound.compressed.size() < short_sound ? ArchiveWriter::Storage::deflated_if_smaller
                                                  : ArchiveWriter::Storage::as_it_is);
    }

    void add_levels(const std::string& name) {
        const std::vector<LevelInfo> levels = loader_->levels(name);
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const std::string& level = levels[i].id.empty() ? levels[i].name : levels[i].id;
            add(PackEntry::map, name, loader_->map(name, level), i);
            loader_->reading().trim_images();
        }
        add(PackEntry::levels, name, levels);
    }

    // The readers go by what a file holds, so a game can load a sound called "step.snd".
    void add_as_all_that_it_can_be(const std::string& name) {
        Findings misfits(Findings::Mode::collect);
        misfits.attempt([&] { add(PackEntry::sprite, name, loader_->sprite(name)); });
        misfits.attempt([&] { add_sound(name); });
        misfits.attempt([&] { add(PackEntry::bitmap_font, name, loader_->bitmap_font(name)); });
        misfits.attempt([&] { add(PackEntry::catalog, name, loader_->catalog(name)); });
        misfits.attempt([&] { add(PackEntry::json, name, loader_->json(name)); });
        misfits.attempt([&] { add(PackEntry::character, name, loader_->character(name)); });
        // The first real map that a Tiled project serves must be seen to read it.
        const auto projects = loader_->reading().tiled_projects;
        misfits.attempt([&] { add_levels(name); });
        loader_->reading().tiled_projects = projects;
    }

    // The loader reads a Tiled project once for all of its maps.
    void add_sources(const std::string& name, bool is_tiled) {
        for (const auto& [file, digest] : used_) {
            if (has_ending(file, ".tiled-project")) tiled_projects_[file] = digest;
        }
        if (is_tiled) used_.insert(tiled_projects_.begin(), tiled_projects_.end());
        for (const auto& [file, digest] : used_) archive_.add_source(name, {file, digest});
        used_.clear();
    }

    std::string file_of(const Image& image) const {
        for (const auto& [path, read] : loader_->reading().images) {
            if (read.get() == &image) return loader_->files().bytes(path);
        }
        return {};
    }

    std::unique_ptr<FolderLoader> loader_;
    ArchiveWriter& archive_;
    ImageWriter images_;
    std::map<std::string, std::uint64_t> used_;
    std::map<std::string, std::uint64_t> tiled_projects_;
    KnownReferences map_references_;
};

/// Pictures come first, so that a map or a font finds its own already there.
std::vector<Path> files_to_pack(const Path& folder) {
    std::vector<Path> files;
    if (folder.empty()) return files;
    for (const Path& file : IgnoreRules(folder).files_under(folder)) {
        if (!has_ending(file, ".ldtkl")) files.push_back(file); // its project has all of it
    }
    std::ranges::stable_partition(files, [](const Path& file) {
        return has_ending(file, ".png") || has_ending(file, ".jpg") || has_ending(file, ".jpeg");
    });
    return files;
}

} // namespace

PackReport pack_folder(const Path& folder, const Path& pack, const PackProgress& progress) {
    const std::vector<Path> files = files_to_pack(folder);
    if (!folder.empty()) refuse_broken_scripts(folder);
    ArchiveWriter archive(pack);
    Packer packer(folder, archive);
    PackReport report;
    for (const Path& file : files) {
        const std::string name = file.lexically_relative(folder).generic_string();
        const std::uint64_t before = archive.size();
        try {
            packer.add_file(file, name);
        } catch (const Error& error) {
            archive.check_writing();
            throw Error(error.what() + IgnoreRules::cure_for(folder, file));
        }
        report.files.push_back({name, std::filesystem::file_size(file), archive.size() - before});
        report.source += report.files.back().source;
        if (progress) progress(report.files.size(), files.size());
    }
    archive.finish(digest_of_folder(folder, packer.map_references()));
    report.packed = archive.size();
    std::ranges::stable_sort(report.files, std::greater(), &PackedSize::packed);
    return report;
}

} // namespace troupe::formats
