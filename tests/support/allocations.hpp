#pragma once

#include <cstddef>

namespace troupe::test {

/// How often `operator new` has been called on this thread, and for how many bytes in all.
std::size_t allocations();
std::size_t bytes_allocated();

} // namespace troupe::test
