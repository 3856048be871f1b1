#pragma once

#include "formats/ldtk/project.hpp"

namespace troupe::formats::ldtk {

Map read_level(const Project& project, const Node& source, const LevelInfo& info, Reading& reading);

} // namespace troupe::formats::ldtk
