#pragma once

#include <troupe/yarn/runner.hpp>

namespace troupe::yarn {

/// Empty if the speaker has none. Refuses a `#portrait:` tag that names none.
Picture portrait_for(Assets& assets, const std::string& folder, const YarnLine& line);

} // namespace troupe::yarn
