#pragma once

#include "core/files.hpp"

#include <troupe/content/assets.hpp>

#include <functional>
#include <map>

namespace troupe::formats {

/// Remembers the files that assets came from, to tell when one is saved again.
class SourceFiles final : public FileSource {
public:
    using Path = std::filesystem::path;

    explicit SourceFiles(Path folder) : folder_(std::move(folder)) {}

    std::string bytes(const Path& path) override;
    void watch(const Path& path) override;
    /// True once for each change, when the file has been still from one call to the next.
    bool changed();
    const std::vector<SourceFile>& digests() const { return digests_; }

    /// Told of a file each time that it is read, or watched after it was.
    std::function<void(const SourceFile&)> on_use;

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    struct Watched {
        Stamp used;
        Stamp seen;
        std::optional<std::uint64_t> digest{};
    };

    static Stamp stamp_of(const Path& path);
    SourceFile described(const Path& path, std::uint64_t digest) const;

    Path folder_;
    std::map<Path, Watched> files_;
    std::vector<SourceFile> digests_;
};

} // namespace troupe::formats
