#include "formats/source_files.hpp"

#include "core/bytes.hpp"
#include "formats/reading.hpp"

#include <utility>

namespace troupe::formats {

// A missing file has a stamp too: both calls then give a value of their own.
SourceFiles::Stamp SourceFiles::stamp_of(const Path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        // Its own time misses what is deeper, and changes with every editor's hidden files.
        std::string names;
        try {
            for (const Path& file : files_under(path)) names += file.string() + '\n';
        } catch (const Error& error) {
            names = error.what();
        }
        return {{}, detail::digest_of(names)};
    }
    return {std::filesystem::last_write_time(path, ignored),
            std::filesystem::file_size(path, ignored)};
}

SourceFile SourceFiles::described(const Path& path, std::uint64_t digest) const {
    return {path.lexically_proximate(folder_).generic_string(), digest};
}

void SourceFiles::watch(const Path& path) {
    if (const auto known = files_.find(path); known == files_.end()) {
        const Stamp stamp = stamp_of(path);
        files_.emplace(path, Watched{stamp, stamp});
    } else if (on_use && known->second.digest) {
        on_use(described(path, *known->second.digest));
    }
}

// Stamped before it is read, so that a save during the read counts as a change.
std::string SourceFiles::bytes(const Path& path) {
    watch(path);
    std::string bytes = read_file(path);
    const std::uint64_t digest = detail::digest_of(bytes);
    if (std::exchange(files_.at(path).digest, digest) != digest)
        digests_.push_back(described(path, digest));
    if (on_use) on_use(described(path, digest));
    return bytes;
}

bool SourceFiles::changed() {
    bool still = true;
    bool differs = false;
    for (auto& [path, file] : files_) {
        const Stamp now = stamp_of(path);
        still = std::exchange(file.seen, now) == now && still;
        differs = differs || now != file.used;
    }
    if (!differs || !still) return false;
    for (auto& [path, file] : files_) file.used = file.seen;
    return true;
}

} // namespace troupe::formats
