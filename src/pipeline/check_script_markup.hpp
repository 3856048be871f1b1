#pragma once

#include <troupe/yarn/script.hpp>

namespace troupe::formats {

/// The markers that would be refused when their lines are shown. The script's name is its path.
/// It finds none in a script with wrong syntax.
std::vector<YarnFinding> check_script_markup(const YarnFile& script);

} // namespace troupe::formats
