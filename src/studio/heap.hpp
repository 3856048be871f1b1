#pragma once

#include <cstddef>

namespace troupe::detail {

/// The bytes that the process's allocator has given out and not had back.
std::size_t heap_in_use();

} // namespace troupe::detail
