#pragma once

#include <troupe/world/detail/bodies.hpp>

#include <array>
#include <bit>
#include <optional>
#include <vector>

namespace troupe::detail {

/// A set of slots that finds its members in order with no search: a bit for each slot, then a bit
/// for each word of those that is not zero, and so on.
class SlotSet {
public:
    static constexpr Slot capacity = 1 << 24;
    /// The level that has a single word. Level 0 has the slots' own bits.
    static constexpr std::size_t top = 3;

    void add(Slot slot) {
        for (auto& words : levels_) {
            if (words.size() <= slot / 64) words.resize(slot / 64 + 1);
            const std::uint64_t before = words[slot / 64];
            words[slot / 64] |= std::uint64_t{1} << slot % 64;
            if (before != 0) break;
            slot /= 64;
        }
    }

    /// It must be a member.
    void remove(Slot slot) {
        for (auto& words : levels_) {
            words[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
            if (words[slot / 64] != 0) break;
            slot /= 64;
        }
    }

    bool contains(Slot slot) const { return (word(0, slot / 64) >> slot % 64 & 1) != 0; }

    /// Calls `visit(slot)` in order, until that gives false. It may remove that slot.
    template <std::size_t Level = top, class Visit>
    bool for_each(const Visit& visit, Slot index = 0) const {
        for (std::uint64_t bits = word(Level, index); bits != 0; bits &= bits - 1) {
            const Slot below = index * 64 + static_cast<Slot>(std::countr_zero(bits));
            if constexpr (Level == 0) {
                if (!visit(below)) return false;
            } else if (!for_each<Level - 1>(visit, below)) {
                return false;
            }
        }
        return true;
    }

    std::optional<Slot> take_lowest() {
        if (word(top, 0) == 0) return {};
        Slot lowest = 0;
        for (auto level = levels_.size(); level-- > 0;) {
            lowest = lowest * 64 + static_cast<Slot>(std::countr_zero(levels_[level][lowest]));
        }
        remove(lowest);
        return lowest;
    }

    std::uint64_t word(std::size_t level, Slot index) const {
        return index < levels_[level].size() ? levels_[level][index] : 0;
    }

    /// The lowest from there on that is not in the set.
    Slot next_absent(Slot slot) const {
        const auto& words = levels_[0];
        for (; slot / 64 < words.size(); slot = (slot | 63) + 1) {
            const std::uint64_t absent = ~words[slot / 64] >> slot % 64;
            if (absent != 0) return slot + static_cast<Slot>(std::countr_zero(absent));
        }
        return slot;
    }

private:
    std::array<std::vector<std::uint64_t>, top + 1> levels_;
};

} // namespace troupe::detail
