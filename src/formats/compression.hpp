#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::formats {

/// White space is skipped.
std::string from_base64(std::string_view text);

// Each gives exactly `size` bytes or throws. Memory is taken only as data really arrives, and
// never beyond `size`, so neither a false size nor a compression bomb costs much.

/// zlib or gzip.
std::string inflate_exactly(std::string_view packed, std::size_t size);
std::string unzstd_exactly(std::string_view packed, std::size_t size);

std::string to_base64(std::string_view bytes);
std::string deflated(std::string_view bytes, bool gzip = false);

std::uint32_t crc_of(std::string_view bytes);

} // namespace troupe::formats
