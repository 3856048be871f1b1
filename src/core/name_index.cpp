#include "core/name_index.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {

void NameIndex::set(Row row, std::string_view name) {
    erase(row);
    if (row >= links_.size()) links_.resize(std::size_t{row} + 1);
    if (2 * ++count_ > oldest_.size()) grow();
    links_[row].hash = hash_of(name);
    link(row);
}

void NameIndex::erase(Row row) {
    if (row >= links_.size() || links_[row].next == none) return;
    const auto [hash, next, previous] = links_[row];
    Row& oldest = oldest_[hash & (oldest_.size() - 1)];
    if (oldest == row) oldest = after(row, oldest);
    links_[previous].next = next;
    links_[next].previous = previous;
    links_[row] = {};
    --count_;
}

void NameIndex::link(Row row) {
    Row& oldest = oldest_[links_[row].hash & (oldest_.size() - 1)];
    if (oldest == none) oldest = links_[row].previous = row;
    const Row newest = links_[oldest].previous;
    links_[row].previous = newest;
    links_[row].next = oldest;
    links_[newest].next = links_[oldest].previous = row;
}

void NameIndex::grow() {
    const std::size_t buckets = std::max<std::size_t>(2 * oldest_.size(), 8);
    for (const Row oldest : std::exchange(oldest_, std::vector(buckets, none))) {
        for (Row row = oldest; row != none;) link(std::exchange(row, after(row, oldest)));
    }
}

} // namespace troupe::detail
