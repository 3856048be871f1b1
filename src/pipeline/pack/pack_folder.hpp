#pragma once

#include "formats/reading.hpp"

#include <functional>

namespace troupe::formats {

struct PackedSize {
    std::string name{};
    std::uint64_t source = 0;
    /// What it added to the pack. What several files share counts for the first.
    std::uint64_t packed = 0;
};

struct PackReport {
    /// The largest first.
    std::vector<PackedSize> files{};
    /// Of the files together, and of the whole pack.
    std::uint64_t source = 0;
    std::uint64_t packed = 0;
};

using PackProgress = std::function<void(std::size_t files_done, std::size_t files)>;

/// Writes a pack of a folder's assets, or of none if its path is empty. It throws the first fault
/// in any of them, and `pack` is then as it was.
PackReport pack_folder(const Path& folder, const Path& pack, const PackProgress& progress = {});

} // namespace troupe::formats
