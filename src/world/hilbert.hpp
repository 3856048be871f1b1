#pragma once

#include <array>
#include <cstdint>
#include <utility>

// The Hilbert curve, which fills a square without a jump, so that any stretch of it is a clump.
namespace troupe::detail {

/// For how a square is turned, then four bits of x and four of y: the next eight bits of the way
/// along the curve, and above those how the smaller square is turned.
inline constexpr auto hilbert_steps = [] {
    constexpr unsigned transposed = 1;
    constexpr unsigned reversed = 2;
    std::array<std::uint16_t, 1024> steps{};
    for (unsigned index = 0; index < steps.size(); ++index) {
        unsigned turn = index >> 8;
        unsigned along = 0;
        for (int bit = 3; bit >= 0; --bit) {
            const unsigned flip = (turn & reversed) != 0 ? 1 : 0;
            unsigned x = (index >> (bit + 4) & 1) ^ flip;
            unsigned y = (index >> bit & 1) ^ flip;
            if ((turn & transposed) != 0) std::swap(x, y);
            along = along << 2 | (3 * x ^ y);
            if (y == 0) turn ^= transposed | x * reversed;
        }
        steps[index] = static_cast<std::uint16_t>(turn << 8 | along);
    }
    return steps;
}();

/// How far along the curve a point is, in a square of 65,536 a side.
inline std::uint32_t hilbert_distance(std::uint32_t x, std::uint32_t y) {
    std::uint32_t along = 0;
    std::uint32_t step = 0;
    for (int shift = 12; shift >= 0; shift -= 4) {
        step = hilbert_steps[(step & 0x300) | (x >> shift & 15) << 4 | (y >> shift & 15)];
        along = along << 8 | (step & 255);
    }
    return along;
}

} // namespace troupe::detail
