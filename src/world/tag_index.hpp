#pragma once

#include "world/slot_set.hpp"

namespace troupe::detail {

/// Which slots have each tag.
class TagIndex {
public:
    void retag(Slot slot, Tags before, Tags now) {
        const auto needed = static_cast<std::size_t>(std::bit_width(now.bits));
        if (sets_.size() < needed) sets_.resize(needed);
        used_ |= now;
        for_each_bit((before & ~now).bits, [&](unsigned tag) { sets_[tag].remove(slot); });
        for_each_bit((now & ~before).bits, [&](unsigned tag) { sets_[tag].add(slot); });
    }

    /// Whether some body has any of them.
    bool has_any(Tags tags) const { return word(tags, SlotSet::top, 0) != 0; }

    /// Calls `visit(slot)` for those with any of the tags, in order.
    template <class Visit>
    void for_each(Tags tags, Visit visit) const {
        descend<SlotSet::top>(tags, 0, visit);
    }

private:
    template <class Visit>
    static void for_each_bit(std::uint64_t bits, Visit visit) {
        for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
    }

    /// Of the union of those tags' sets.
    std::uint64_t word(Tags tags, std::size_t level, Slot index) const {
        std::uint64_t any = 0;
        for_each_bit((tags & used_).bits,
                     [&](unsigned tag) { any |= sets_[tag].word(level, index); });
        return any;
    }

    template <std::size_t Level, class Visit>
    void descend(Tags tags, Slot index, Visit& visit) const {
        for_each_bit(word(tags, Level, index), [&](unsigned bit) {
            if constexpr (Level == 0) {
                visit(index * 64 + bit);
            } else {
                descend<Level - 1>(tags, index * 64 + bit, visit);
            }
        });
    }

    std::vector<SlotSet> sets_; // by the number of a tag's bit
    Tags used_;                 // by any body so far
};

} // namespace troupe::detail
