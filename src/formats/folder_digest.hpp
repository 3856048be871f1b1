#pragma once

#include "formats/reading.hpp"

#include <string>
#include <vector>

namespace troupe::formats {

/// For files that have been parsed already: those that each refers to. All are named from the
/// assets folder.
using KnownReferences = std::map<std::string, std::vector<std::string>>;

/// The `Assets::digest` of a folder, and so of its pack: of the names and contents of the files
/// that an export takes, and the contents of those elsewhere that they refer to. 0 if it has none.
std::uint64_t digest_of_folder(const Path& folder, const KnownReferences& known = {});

} // namespace troupe::formats
