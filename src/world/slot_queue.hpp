#pragma once

#include <troupe/world/detail/bodies.hpp>

#include <vector>

namespace troupe::detail {

/// Gives up bodies by the least edge, and then the least slot. It is a heap whose entries are
/// single numbers, so that sifting one down has no branch to mispredict.
class SlotQueue {
public:
    bool empty() const { return heap_.empty(); }

    void push(Distance edge, Slot slot) {
        heap_.emplace_back();
        sift_up(heap_.size() - 1, edge * slot_span + slot);
    }

    Slot pop() {
        const Distance least = heap_.front();
        const std::size_t last = heap_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += heap_[child + 1] < heap_[child] ? 1 : 0;
            heap_[hole] = heap_[child];
            hole = child;
        }
        sift_up(hole, heap_[last]);
        heap_.pop_back();
        return static_cast<Slot>(least & (slot_span - 1));
    }

private:
    static constexpr Distance slot_span = Distance{1} << 24;

    void sift_up(std::size_t hole, Distance entry) {
        for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2)
            heap_[hole] = heap_[(hole - 1) / 2];
        heap_[hole] = entry;
    }

    std::vector<Distance> heap_;
};

} // namespace troupe::detail
