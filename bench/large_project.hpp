#pragma once

#include <filesystem>

namespace troupe::bench {

/// Writes the assets of a large game: 147 MB in 6,700 files, or if it is `tiny` one of each kind.
void write_large_project(const std::filesystem::path& folder, bool tiny);

} // namespace troupe::bench
