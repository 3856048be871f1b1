#pragma once

#include <troupe/world/detail/units.hpp>

#include <bit>
#include <optional>

// Has a function compiled twice, and the loader choose. Neither version fuses or reorders any
// arithmetic, so both give the same bits. The choice is made before ThreadSanitizer has started.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define TROUPE_ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default")]]
#else
#define TROUPE_ALSO_FOR_AVX2
#endif

// A box as one SIMD value, in the vector extension that g++ and clang have on every processor. The
// loops over all bodies use it less for width than because it has no branches: on scattered bodies,
// one mispredicted sign costs more than the rest of a move.
namespace troupe::detail {

/// Left, top, right, bottom. A comparison gives all ones or all zeros in each lane.
using Lanes [[gnu::vector_size(16)]] = Unit;
using Pair [[gnu::vector_size(16)]] = double;

inline Lanes lanes_of(const Box& box) { return std::bit_cast<Lanes>(box); }
inline Lanes lanes_of(Spot spot) {
    using Halves [[gnu::vector_size(16)]] = std::uint64_t;
    const auto half = std::bit_cast<std::uint64_t>(spot);
    return std::bit_cast<Lanes>(Halves{half, half});
}
inline Pair pair_of(Vec2 v) { return std::bit_cast<Pair>(v); }
inline Box box_of(Lanes lanes) { return std::bit_cast<Box>(lanes); }
inline Spot low_of(Lanes lanes) { return box_of(lanes).low; }

inline constexpr Lanes high_lanes{0, 0, -1, -1};

/// High edges in the low lanes, and low ones in the high.
inline Lanes swapped(Lanes box) { return __builtin_shufflevector(box, box, 2, 3, 0, 1); }
inline Lanes low_twice(Lanes box) { return __builtin_shufflevector(box, box, 0, 1, 0, 1); }

/// Bit i says whether a comparison held in lane i.
inline unsigned lane_bits(Lanes compared) {
#ifdef __SSE2__
    using Floats [[gnu::vector_size(16)]] = float;
    return __builtin_ia32_movmskps(std::bit_cast<Floats>(compared));
#else
    const Lanes bits = compared & Lanes{1, 2, 4, 8};
    const Lanes halves = bits | swapped(bits);
    return halves[0] | halves[1];
#endif
}

/// Whether a comparison held in any lane.
inline bool any(Lanes compared) {
#ifdef __SSE2__
    return lane_bits(compared) != 0;
#else
    return std::bit_cast<std::uint64_t>(low_of(compared | swapped(compared))) != 0;
#endif
}

inline Lanes splat(Unit value) { return Lanes{value, value, value, value}; }
inline Lanes choose(Lanes compared, Lanes yes, Lanes no) { return no ^ ((yes ^ no) & compared); }

using UnsignedLanes [[gnu::vector_size(16)]] = std::uint32_t;

/// These wrap around where plain ones would overflow.
inline Lanes wrapping_sum(Lanes a, Lanes b) {
    return std::bit_cast<Lanes>(std::bit_cast<UnsignedLanes>(a) + std::bit_cast<UnsignedLanes>(b));
}
inline Lanes wrapping_difference(Lanes a, Lanes b) {
    return std::bit_cast<Lanes>(std::bit_cast<UnsignedLanes>(a) - std::bit_cast<UnsignedLanes>(b));
}

/// Lane i is all the lanes of `four[i]`, combined with OR.
inline Lanes any_in_each(const std::array<Lanes, 4>& four) {
    const auto fold = [](Lanes a, Lanes b) {
        return __builtin_shufflevector(a, b, 0, 2, 4, 6) |
               __builtin_shufflevector(a, b, 1, 3, 5, 7);
    };
    return fold(fold(four[0], four[1]), fold(four[2], four[3]));
}

/// The lanes in which `inner` sticks out of `outer`.
inline Lanes outside(Lanes inner, Lanes outer) {
    return (inner ^ high_lanes) < (outer ^ high_lanes);
}

inline bool overlap(Lanes a, Lanes b) {
    return lane_bits((a ^ high_lanes) < (swapped(b) ^ high_lanes)) == 15;
}

/// Bit i says whether `box_at(i)` overlaps the region, for four boxes.
template <class BoxAt>
[[gnu::always_inline]] inline unsigned overlap_bits(Lanes region, BoxAt box_at) {
    // With its edges swapped and one pair inverted, each test is a single comparison.
    const Lanes against = swapped(region) ^ high_lanes;
    const auto apart = [&](int i) { return ~((lanes_of(box_at(i)) ^ high_lanes) < against); };
    return lane_bits(any_in_each({apart(0), apart(1), apart(2), apart(3)})) ^ 15;
}

/// A move in units, rounded as `round_away` does, in both halves. Empty unless it is below `most`.
inline std::optional<Lanes> rounded_move(Pair units, double most) {
    using Bits [[gnu::vector_size(16)]] = std::uint64_t;
    using Narrow [[gnu::vector_size(8)]] = Unit;
    const Bits sign = std::bit_cast<Bits>(units) & std::bit_cast<Bits>(Pair{-0.0, -0.0});
    const auto size = std::bit_cast<Pair>(std::bit_cast<Bits>(units) ^ sign) + 0.49999999999999994;
    if (any(std::bit_cast<Lanes>(size >= most))) return {};
    const Narrow whole =
        __builtin_convertvector(std::bit_cast<Pair>(std::bit_cast<Bits>(size) | sign), Narrow);
    return __builtin_shufflevector(whole, whole, 0, 1, 0, 1);
}

} // namespace troupe::detail
