#pragma once

#include <cstddef>

// What the engine needs to know about its own build of the stb libraries.
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO

namespace troupe::detail {

/// The image decoder cannot grow a buffer past this many bytes on this thread. It would otherwise
/// inflate a PNG's data however far it went, whatever size the picture claimed.
inline thread_local std::size_t decoder_budget = 0;

} // namespace troupe::detail
