#pragma once

#include <string_view>

namespace troupe {

/// The order of a file manager: "run2" is before "run10", and letter case only breaks ties.
bool in_natural_order(std::string_view a, std::string_view b);

} // namespace troupe
