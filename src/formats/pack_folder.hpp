#pragma once

#include "formats/reading.hpp"

namespace troupe::formats {

/// A pack of all that is in a folder. Throws the first fault in any of its files.
std::string pack_folder(const Path& folder);

} // namespace troupe::formats
