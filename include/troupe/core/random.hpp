#pragma once

#include <troupe/core/hasher.hpp>

#include <cstdint>
#include <utility>

namespace troupe {

/// A seeded generator (SplitMix64) with its own distributions, because the standard ones give
/// different numbers on different platforms. A copy continues the same sequence.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed = 0) : state_(scramble(seed)) {}

    /// 64 random bits.
    constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
    /// A whole number from `low` to `high`, both included. Refuses `high < low`.
    int between(int low, int high);
    /// A number in [0, 1).
    double real() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    /// From `low` up to but not including `high`.
    double real(double low, double high) { return low + (high - low) * real(); }
    /// True with that probability, from 0 to 1.
    bool chance(double probability) { return real() < probability; }

    /// Any range that can be indexed, in place.
    template <class Range>
    void shuffle(Range& range) {
        using std::swap;
        for (int last = static_cast<int>(std::size(range)) - 1; last > 0; --last) {
            swap(std::begin(range)[last], std::begin(range)[between(0, last)]);
        }
    }

    bool operator==(const Random&) const = default;

private:
    std::uint64_t state_;

    TROUPE_FIELDS(state_)
};

} // namespace troupe
