#pragma once

#include "formats/reading.hpp"

#include <troupe/content/json.hpp>

namespace troupe::formats {

/// A game's own JSON, which may have comments. `file` is only for messages.
JsonValue parse_json_data(const Path& file, const std::string& text);

} // namespace troupe::formats
