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

/// Normal blending, by the cheapest means that the coverage allows.
void draw_block(const Block& block, Picture::Coverage coverage);
/// All of the paint but its palette.
void paint_block(const Block& block, const Paint& paint);
/// Blends one colour over the block, which has no source.
void fill_block(const Block& block, Pixel color, Blend blend);

} // namespace troupe::detail
