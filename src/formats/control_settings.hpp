#pragma once

#include "formats/document.hpp"

#include <troupe/content/controls.hpp>

namespace troupe::formats {

/// A character file's "control": "platformer", or {"type": "platformer", "dash": true}.
Control read_control(const Node& source, Findings& findings);

} // namespace troupe::formats
