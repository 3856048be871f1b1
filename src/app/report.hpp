#pragma once

#include <fmt/core.h>

#include <string>

namespace troupe::detail {

/// Tells of something that does not end the run.
inline void warn(const std::string& words) { fmt::print(stderr, "note: {}\n", words); }

/// Prints the exception being handled as one line, and gives the exit status for it.
int report_failure(const std::string& program);

} // namespace troupe::detail
