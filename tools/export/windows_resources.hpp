#pragma once

#include "project.hpp"

namespace troupe::tool {

/// Writes game.rc and the files that it names: the program's icon, manifest, title and version.
void write_windows_resources(const Path& folder, const Game& game, const std::string& title);

} // namespace troupe::tool
