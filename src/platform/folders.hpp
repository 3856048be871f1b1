#pragma once

#include <filesystem>
#include <string>

namespace troupe::detail {

/// For a game's saves and recordings. `name` must be safe as the name of a folder.
std::filesystem::path data_folder(const std::string& name);

/// For what can be made again. Only where games are made.
std::filesystem::path cache_folder();

/// Where the running program is.
std::filesystem::path program_folder();

} // namespace troupe::detail
