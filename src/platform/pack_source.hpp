#pragma once

#include <troupe/core/byte_source.hpp>

namespace troupe::detail {

inline constexpr const char* pack_name = "assets.pack";

/// An exported game's pack: the file beside the program, or the bytes that the page holds.
std::unique_ptr<ByteSource> open_pack_source();

} // namespace troupe::detail
