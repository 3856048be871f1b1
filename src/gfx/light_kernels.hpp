#pragma once

#include <troupe/gfx/color.hpp>

#include <array>
#include <cstddef>

// The inner loops of lighting.
namespace troupe::detail {

/// In a map of light, this much of a channel leaves a colour as it is.
inline constexpr int full_light = 128;
/// The unit of distances and thresholds.
inline constexpr int light_unit = 1 << 15;

/// For each pixel near a lamp, how much of its light gets there. Both planes begin on a cache
/// line, and have a blank row above and below, and a blank column at the end of each row.
struct ShadowMask {
    static constexpr std::uint8_t open = 255;
    static constexpr int line = 64;

    std::uint8_t* light = nullptr;
    /// What light loses on entering a pixel of a wall, or else `open`.
    std::uint8_t* loss = nullptr;
    int stride = 0; // a multiple of `line`
    int height = 0;
};

/// Gives each pixel of a wall the most light that can soak in from open ones. `work` has room for
/// an index for each pixel.
void soak_walls(const ShadowMask& mask, int* work);

/// One lamp's light over a rectangle. Each row of each array may be overrun by `most_lanes`.
struct LampRows {
    /// A soft edge of a cone: dark at 0, and clear from 65,536 on.
    struct Edge {
        int start = 0;
        int per_column = 0;
        int per_row = 0;
    };
    enum class Cone : std::uint8_t { none, narrow, wide };

    Pixel* corner = nullptr;
    std::ptrdiff_t stride = 0;
    int width = 0;
    int height = 0;
    /// The squares of the distances from the lamp, with its radius as the unit, and at most that.
    const int* across = nullptr;
    const int* down = nullptr;
    /// Null if nothing is in the way.
    const std::uint8_t* mask = nullptr;
    std::ptrdiff_t mask_stride = 0;
    Pixel color = 0;

    /// A narrow one is inside all three edges, and a wide one inside either of the first two.
    Cone cone = Cone::none;
    std::array<Edge, 3> edges{};

    int bands = 0;
    /// Where one band gives way to the next, for four rows and four columns, which repeat.
    std::array<std::array<int, 20>, 4> thresholds{};
};

void add_lamp(const LampRows& lamp);

/// Multiplies pixels by their light, but for the part of each that glows. `glow` may be null.
void light_row(Pixel* row, int count, const Pixel* light, const Pixel* glow);

} // namespace troupe::detail
