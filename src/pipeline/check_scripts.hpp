#pragma once

#include "pipeline/check.hpp"

namespace troupe::formats {

/// Adds what is wrong with the Yarn scripts among the reports of that file or folder. Only the game
/// knows which files make a project, so a script is judged alone unless a folder around it has
/// nodes or variables that it needs.
void check_scripts(const Path& path, std::vector<FileReport>& reports);

/// Throws the first fault in a folder's scripts, which a pack holds as they were written.
void refuse_broken_scripts(const Path& folder);

} // namespace troupe::formats
