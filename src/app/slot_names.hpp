#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Short, and made only of what every file system takes and tells apart.
std::string file_of_slot(std::string_view name);
/// The name that gives that file. Empty for a long one, which only the file's label has.
std::optional<std::string> slot_of_file(std::string_view file);

} // namespace troupe::detail
