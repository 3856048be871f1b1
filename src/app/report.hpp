#pragma once

#include <fmt/core.h>

#include <string>

namespace troupe::detail {

/// Tells of something that does not end the run.
void warn(const std::string& words);

/// Prints the exception being handled as one line, and gives the exit status for it.
int report_failure(const std::string& program);

} // namespace troupe::detail
