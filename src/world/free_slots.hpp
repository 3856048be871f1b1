#pragma once

#include <troupe/world/detail/bodies.hpp>

#include <array>
#include <bit>
#include <optional>
#include <vector>

namespace troupe::detail {

/// A set of slots that gives up its lowest in constant time: a bit for each slot, then a bit for
/// each word of those that is not zero, and so on.
class FreeSlots {
public:
    static constexpr Slot capacity = 1 << 24;

    void add(Slot slot) {
        for (auto& words : levels_) {
            if (words.size() <= slot / 64) words.resize(slot / 64 + 1);
            words[slot / 64] |= std::uint64_t{1} << slot % 64;
            slot /= 64;
        }
    }

    std::optional<Slot> take_lowest() {
        if (levels_.back().empty() || levels_.back()[0] == 0) return {};
        Slot lowest = 0;
        for (auto level = levels_.size(); level-- > 0;) {
            lowest = lowest * 64 + static_cast<Slot>(std::countr_zero(levels_[level][lowest]));
        }
        Slot slot = lowest;
        for (auto& words : levels_) {
            words[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
            if (words[slot / 64] != 0) break;
            slot /= 64;
        }
        return lowest;
    }

private:
    std::array<std::vector<std::uint64_t>, 4> levels_;
};

} // namespace troupe::detail
