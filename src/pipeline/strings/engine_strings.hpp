#pragma once

#include "pipeline/strings/cpp_strings.hpp"

namespace troupe::formats {

/// The engine's own texts that a game may show, going by the names in its code.
std::vector<FoundString> engine_strings(const std::set<std::string>& words);

} // namespace troupe::formats
