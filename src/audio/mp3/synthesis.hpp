#pragma once

#include "audio/mp3/granule.hpp"

namespace troupe::detail::mp3 {

/// Turns one channel's frequency lines into samples. Its sums have a fixed order, so every machine
/// gets the same bits.
class Synthesis {
public:
    /// Writes 576 samples, `stride` apart.
    void add(const Granule& granule, std::int16_t* samples, std::size_t stride);

private:
    using Subbands = std::array<float, 32>;

    Subbands filter(const Subbands& subbands);

    std::array<std::array<float, 18>, 32> overlap_{};
    std::array<std::array<float, 64>, 16> history_{};
    std::size_t newest_ = 0;
};

} // namespace troupe::detail::mp3
