#include "formats/folder_digest.hpp"

#include "core/bytes.hpp"
#include "formats/bmfont/bmfont.hpp"
#include "formats/ignore_rules.hpp"
#include "formats/readers.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <set>

namespace troupe::formats {
namespace {

/// What editors and systems leave beside a file on one machine, and do not hide.
bool is_litter(const Path& name) {
    const std::string file = lower_case(name.filename().string());
    for (const char* ending :
         {"~", ".bak", ".orig", ".swp", ".tmp", ".tiled-session", ":zone.identifier"}) {
        if (file.ends_with(ending)) return true;
    }
    return file == "thumbs.db" || file == "ehthumbs.db" || file == "desktop.ini" ||
           file == "icon\r" || (file.starts_with('#') && file.ends_with('#'));
}

// Git changes line ends only in files that have no zero byte.
std::uint64_t digest_of_contents(std::string bytes) {
    if (bytes.find('\0') != std::string::npos) return detail::digest_of(bytes);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (bytes[at] != '\r' || bytes[at + 1] != '\n') bytes[kept++] = bytes[at];
    }
    return detail::digest_of(std::string_view(bytes).substr(0, kept));
}

/// Keeps the digest of each file that is read through it.
struct DigestedFiles final : FileSource {
    std::string bytes(const Path& path) override {
        std::string bytes = read_file(path);
        const auto [entry, is_new] = digests.try_emplace(path.lexically_normal());
        if (is_new) entry->second = digest_of_contents(bytes);
        return bytes;
    }
    void include(const Path& path) {
        if (!digests.contains(path.lexically_normal())) bytes(path.lexically_normal());
    }

    std::map<Path, std::uint64_t> digests;
};

// Only a file's reader knows which others it names.
void read_references(const Path& file, Reading& reading) {
    switch (kind_of(file, reading.files)) {
    case FileKind::tiled_map:
    case FileKind::tiled_world:
    case FileKind::ldtk: {
        const LevelFile levels(file, reading.files);
        for (std::size_t i = 0; i < levels.levels().size(); ++i) levels.read(i, reading);
        break;
    }
    case FileKind::sprite:
        if (has_ending(file, ".json")) read_sprite(file, reading);
        break;
    case FileKind::character: read_character(file, reading); break;
    case FileKind::bitmap_font: read_bmfont(file, reading.files); break;
    default: break;
    }
}

} // namespace

std::uint64_t digest_of_folder(const Path& folder, const KnownReferences& known) {
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) return 0;
    const Path root = std::filesystem::absolute(folder).lexically_normal();
    DigestedFiles files;
    Reading reading{.files = files};
    std::map<std::string, Path> taken;
    for (const Path& file : IgnoreRules(root).files_under(root)) {
        if (is_litter(file)) continue;
        const std::string name = file.lexically_relative(root).generic_string();
        taken[name] = file;
        // A broken file is for whoever loads it to report.
        Findings(Findings::Mode::collect).attempt([&] {
            files.include(file);
            const auto references = known.find(name);
            if (references == known.end()) return read_references(file, reading);
            for (const std::string& other : references->second) files.include(root / other);
        });
        reading.trim_images();
    }
    if (taken.empty()) return 0;

    Hasher hasher;
    for (const auto& [name, file] : taken) {
        hasher.add(name, files.digests[file]);
        files.digests.erase(file);
    }
    // The way to these may differ between machines, and is in the files that name them.
    std::set<std::uint64_t> others;
    for (const auto& [file, digest] : files.digests) others.insert(digest);
    return hasher.add(others).value();
}

} // namespace troupe::formats
