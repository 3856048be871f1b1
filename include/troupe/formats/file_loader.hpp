#pragma once

#include <troupe/content/assets.hpp>

namespace troupe {

/// Reads editors' files, as they are, from a folder.
std::unique_ptr<Loader> file_loader(const std::string& folder);

} // namespace troupe
