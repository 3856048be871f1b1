#pragma once

#include <troupe/gfx/color.hpp>

// The inner loops of effects. Each changes `count` pixels of `row`, and no other input overlaps it.
namespace troupe::detail {

/// A colour table has this many levels of each channel, with red changing fastest.
inline constexpr int table_levels = 64;

/// Two parts of `middle` to one of each side.
void smooth_row(Pixel* row, int count, const Pixel* before, const Pixel* middle,
                const Pixel* after);
/// Adds what each channel of `source` has above `floor`, times a `gain` in 256ths, below 32,768.
void add_excess_to_row(Pixel* row, int count, const Pixel* source, int floor, int gain);
/// `amount` is in 256ths.
void look_up_row(Pixel* row, int count, const Pixel* table, int amount);
/// `middle` is the row as it was, and has one more pixel at each end.
void outline_row(Pixel* row, int count, const Pixel* above, const Pixel* middle, const Pixel* below,
                 Pixel background, Pixel color);

} // namespace troupe::detail
