#pragma once

#include "formats/findings.hpp"

#include <troupe/content/map.hpp>

#include <filesystem>

// Checks the properties that the engine itself acts on, which no reader has to understand.
namespace troupe::formats {

/// Notes what looks like a slip for a setting of a light.
void check_light_names(const Properties& properties, const std::string& place, Findings& findings);

/// The same for all that is in a map, and that each of its sound objects has a file.
void check_properties(const Map& map, const std::filesystem::path& file, const std::string& place,
                      Findings& findings);

} // namespace troupe::formats
