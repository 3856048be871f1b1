#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe::detail {

/// A zlib stream, by the decoder that every game has for PNG. Empty unless it gives exactly `size`
/// bytes. Both sizes must fit an int.
std::optional<std::string> inflated(std::string_view stream, std::size_t size);

} // namespace troupe::detail
