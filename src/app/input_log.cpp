#include "app/input_log.hpp"

#include <algorithm>

namespace troupe::detail {

TickInput InputLog::at(std::int64_t tick) const {
    const auto later = std::ranges::upper_bound(entries_, tick, {}, &Entry::tick);
    if (later == entries_.begin()) return {};
    const Entry& last = *std::prev(later);
    if (last.tick == tick) return last.input;
    TickInput unchanged{last.input.frame};
    unchanged.frame.settle();
    return unchanged;
}

void InputLog::push(TickInput input) {
    const TickInput unchanged = at(size_);
    input.frame.add_changes_since(unchanged.frame);
    if (input != unchanged) entries_.push_back({size_, std::move(input)});
    ++size_;
}

void InputLog::truncate(std::int64_t size) {
    entries_.erase(std::ranges::lower_bound(entries_, size, {}, &Entry::tick), entries_.end());
    size_ = std::min(size_, size);
}

} // namespace troupe::detail
