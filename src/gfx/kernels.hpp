#pragma once

#include "gfx/paint.hpp"

// The inner loops, in the widest SIMD that the processor has.
namespace troupe::detail {

/// A clipped rectangle of work. Strides are in pixels, and the source's may be negative or zero.
struct Block {
    Pixel* target = nullptr;
    const Pixel* source = nullptr; // the leftmost pixel of the first row, mirrored or not
    std::ptrdiff_t target_stride = 0;
    std::ptrdiff_t source_stride = 0;
    int width = 0;
    int height = 0;
    bool mirrored = false;
};

/// A canvas, as the loops need it.
struct Surface {
    Pixel* pixels = nullptr;
    std::ptrdiff_t stride = 0;
    Area clip;
    Point camera;
};

/// Fills in the block for the visible part of some pixels. False if there is none.
inline bool clip(const Surface& surface, const Pixels& source, Point at, bool flip_x, bool flip_y,
                 Block& block) {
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
    block = {.target = surface.pixels + top * surface.stride + left,
             .source = source.corner + row * source.stride + column,
             .target_stride = surface.stride,
             .source_stride = flip_y ? -source.stride : source.stride,
             .width = static_cast<int>(right - left),
             .height = static_cast<int>(bottom - top),
             .mirrored = flip_x};
    return true;
}

/// Normal blending, each by the cheapest means that its coverage allows.
void draw_pictures(const Surface& surface, std::span<const Placed> pictures);
/// All of the paint but its palette.
void paint_block(const Block& block, const Paint& paint);
/// Blends one colour over the block, which has no source.
void fill_block(const Block& block, Pixel color, Blend blend);

} // namespace troupe::detail
