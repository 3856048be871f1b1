#pragma once

#include <string>
#include <vector>

namespace troupe::detail {

/// The languages that the player has told their system or browser they read, the best first.
std::vector<std::string> system_languages();

} // namespace troupe::detail
