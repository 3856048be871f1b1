#pragma once

#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// From its header, without decoding it. Refuses any other kind of file.
std::int64_t pixels_in_png(std::string_view png);

} // namespace troupe::detail
