#pragma once

#include "yarn/program.hpp"

namespace troupe::yarn {

/// What an instruction has become in a new version of its script: one with the same action, or
/// `none` if it has gone.
Index relocate(const Program& older, Index at, const Program& newer);

} // namespace troupe::yarn
