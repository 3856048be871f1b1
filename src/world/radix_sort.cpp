#include "world/radix_sort.hpp"

#include <numeric>

namespace troupe::detail {

void sort_by_key(std::vector<SortEntry>& items, std::vector<SortEntry>& spare) {
    if (items.size() < 48) {
        for (std::size_t next = 1; next < items.size(); ++next) {
            for (std::size_t i = next; i > 0 && items[i].key < items[i - 1].key; --i)
                std::swap(items[i], items[i - 1]);
        }
        return;
    }
    std::array<std::array<std::uint32_t, 256>, 4> counts{};
    for (const SortEntry& each : items) {
        for (int byte = 0; byte < 4; ++byte) ++counts[byte][each.key >> 8 * byte & 255];
    }
    spare.resize(items.size());
    for (int byte = 0; byte < 4; ++byte) {
        auto& starts = counts[byte];
        if (starts[items[0].key >> 8 * byte & 255] == items.size()) continue;
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
        for (const SortEntry& each : items) spare[starts[each.key >> 8 * byte & 255]++] = each;
        items.swap(spare);
    }
}

} // namespace troupe::detail
