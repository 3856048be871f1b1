#pragma once

#include "gfx/paint.hpp"

// The inner loops, in the widest SIMD that the processor has. Strides are in pixels.
namespace troupe::detail {

/// The most pixels that a loop takes at a time.
inline constexpr int most_lanes = 16;

/// A rectangle of pixels to change.
struct Target {
    Pixel* corner = nullptr;
    std::ptrdiff_t stride = 0;
    int width = 0;
    int height = 0;
    /// From the corner to the clip's right edge. Pixels beyond the width may be written unchanged.
    int room = 0;
    /// How far along its rows the next work is likely to be, or 0.
    int ahead = 0;
};

/// A canvas, as the loops need it.
struct Surface {
    Pixel* pixels = nullptr;
    std::ptrdiff_t stride = 0;
    Area clip;
    Point camera;

    Target target(Area area) const {
        return {pixels + area.y * stride + area.x, stride, area.width, area.height,
                clip.right() - area.x};
    }
};

// Three kinds of source give a pixel for each of a target's. `below` leaves out the first rows.

/// Pixel for pixel.
struct Block {
    const Pixel* corner = nullptr; // the leftmost pixel of the first row, mirrored or not
    std::ptrdiff_t stride = 0;
    bool mirrored = false;
    Coverage coverage = Coverage::soft;

    Block below(int skipped) const {
        return {corner + skipped * stride, stride, mirrored, coverage};
    }
};

/// Pixel (x, y) is `pixels[origin + columns[x] * per_column + rows[y] * per_row]`, in an Image.
struct Scaled {
    const Pixel* pixels = nullptr;
    std::ptrdiff_t origin = 0;
    int per_column = 0;
    int per_row = 0;
    const int* columns = nullptr; // rising or falling, and followed by `most_lanes` spare ones
    const int* rows = nullptr;
    Coverage coverage = Coverage::soft;

    Pixel at(int x, int y) const {
        return pixels[origin + std::ptrdiff_t{columns[x]} * per_column +
                      std::ptrdiff_t{rows[y]} * per_row];
    }
    Scaled below(int skipped) const {
        return {pixels, origin, per_column, per_row, columns, rows + skipped, coverage};
    }
};

/// A picture's pixels, as it is flipped.
struct Flipped {
    const Pixel* corner = nullptr;
    Size size;
    int per_column = 0;
    int per_row = 0;
    Coverage coverage = Coverage::soft;
};

inline Flipped flipped(const Pixels& source, Flip flip) {
    // By arithmetic, since a map's flips cannot be predicted.
    const int swap = flip.diagonal ? -1 : 0;
    const int wider = (source.size.height - source.size.width) & swap;
    const int longer = (source.stride - 1) & swap;
    const Size size{source.size.width + wider, source.size.height - wider};
    const int along = 1 + longer;
    const int across = source.stride - longer;
    const int back = flip.x * along;
    const int up = flip.y * across;
    return {source.corner + (back * (size.width - 1) + up * (size.height - 1)), size,
            along - 2 * back, across - 2 * up, source.coverage};
}

using Fixed = std::int64_t;
inline constexpr int fraction_bits = 28;

/// Steps are rounded, so where they are counted from decides some pixels. They start afresh in each
/// square of a grid that belongs to the picture, and not to the clip.
inline constexpr int side_of_square = 256;

/// One source coordinate, as it changes across the target. Its whole part fits in 32 bits.
struct Gradient {
    Fixed start = 0;
    Fixed per_column = 0;
    Fixed per_row = 0;

    Gradient from(int x, int y) const {
        return {start + x * per_column + y * per_row, per_column, per_row};
    }
};

/// A picture's pixel in column `u` and row `v`, or nothing outside it. The picture is in an Image,
/// and the target lies within one square.
struct Turned {
    const Pixel* corner = nullptr;
    int stride = 0;
    Size size;
    Coverage coverage = Coverage::soft;
    Gradient u;
    Gradient v;

    Turned from(int x, int y) const {
        return {corner, stride, size, coverage, u.from(x, y), v.from(x, y)};
    }
    Turned below(int skipped) const { return from(0, skipped); }
};

/// Gives the area that the visible part of some pixels covers, and its block. False if it has none.
inline bool clip(const Surface& surface, const Pixels& source, Point at, bool flip_x, bool flip_y,
                 Area& area, Block& block) {
    using Wide = std::int64_t;
    const Wide x = Wide{at.x} - surface.camera.x;
    const Wide y = Wide{at.y} - surface.camera.y;
    const auto [width, height] = source.size;
    const Wide left = std::max<Wide>(x, surface.clip.x);
    const Wide right = std::min<Wide>(x + width, surface.clip.right());
    const Wide top =
        std::max<Wide>(y + (flip_y ? source.blank_below : source.blank_above), surface.clip.y);
    const Wide bottom = std::min<Wide>(
        y + height - (flip_y ? source.blank_above : source.blank_below), surface.clip.bottom());
    if (left >= right || top >= bottom) return false;

    const Wide column = flip_x ? x + width - right : left - x;
    const Wide row = flip_y ? y + height - 1 - top : top - y;
    area = {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
            static_cast<int>(bottom - top)};
    block = {source.corner + row * source.stride + column, flip_y ? -source.stride : source.stride,
             flip_x, source.coverage};
    return true;
}

/// Normal blending, in order. Those that lie right on an opaque one are stored together with it.
void draw_pictures(const Surface& surface, std::span<const Placed> pictures);

// Each uses all of the paint but its palette, by the cheapest means that the coverage allows.

void paint_target(const Target& target, const Block& source, const Paint& paint);
void paint_target(const Target& target, const Scaled& source, const Paint& paint);
void paint_target(const Target& target, const Turned& source, const Paint& paint);

/// The quickest way for most turned pictures. False, with nothing drawn, if this picture or this
/// processor does not suit it.
bool paint_by_windows(const Target& target, const Turned& source, const Paint& paint);

void fill_target(const Target& target, Pixel color, Blend blend);

} // namespace troupe::detail
