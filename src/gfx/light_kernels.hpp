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

/// The pixels near a lamp, in planes that have a bit for each, row after row. A plane begins on a
/// cache line. It has a blank column at the end of each row, and a blank margin before and after
/// that is longer than a row.
struct ShadowPlanes {
    static constexpr int line = 64;
    /// One that is being made, and the digits of a distance up to 64, with a zero above them.
    static constexpr int spare_count = 9;

    /// The open pixels that the lamp shines on. It is worked in too.
    std::uint8_t* lit = nullptr;
    const std::uint8_t* walls = nullptr;
    /// Blank ones to work in, `apart` bytes from each other.
    std::uint8_t* spare = nullptr;
    std::ptrdiff_t apart = 0;
    int row_bytes = 0;
    int bytes = 0; // a multiple of `line`
};

/// Stores a byte in `light` for each bit of a plane: 255 where it is lit, less `loss` for each step
/// through walls from there. `loss` is at least 4, and `work` has room for `planes.bytes` indices.
void soak_walls(const ShadowPlanes& planes, int loss, std::uint8_t* light, int* work);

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
