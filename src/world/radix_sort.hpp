#pragma once

#include <troupe/world/detail/units.hpp>

#include <vector>

namespace troupe::detail {

struct SortEntry {
    std::uint32_t key = 0;
    std::uint32_t item = 0;
};

/// The key that puts an edge which is lower on the screen first.
inline std::uint32_t lowest_first(Unit y) { return static_cast<std::uint32_t>(y) ^ 0x7fffffff; }

/// Keeps the order of equal keys, and takes the same time for each item however many there are.
void sort_by_key(std::vector<SortEntry>& items, std::vector<SortEntry>& spare);

} // namespace troupe::detail
