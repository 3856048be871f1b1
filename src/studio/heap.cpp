#include "studio/heap.hpp"

#include <malloc.h>

#include <algorithm>

// A sanitizer brings its own allocator, of which the C library knows nothing.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace troupe::detail {

std::size_t heap_in_use() {
    if (__sanitizer_get_current_allocated_bytes != nullptr)
        return __sanitizer_get_current_allocated_bytes();
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void WarmPages::grow_towards(std::size_t bytes, std::size_t steps) {
    constexpr std::size_t block = 64 << 10; // a larger one would get a mapping of its own
    const std::size_t missing = bytes / block - std::min(bytes / block, blocks_.size());
    for (std::size_t i = 0; i * steps < missing; ++i) blocks_.emplace_back(block, 1);
}

void WarmPages::hand_over() {
    if (!blocks_.empty()) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
}

} // namespace troupe::detail
