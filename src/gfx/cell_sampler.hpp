#pragma once

#include "gfx/kernels.hpp"
#include "gfx/palette.hpp"
#include "gfx/scratch.hpp"

#include <troupe/gfx/canvas.hpp>

#include <vector>

namespace troupe::detail {

/// Draws a grid of pictures on a canvas that is zoomed far out. Each shows only a few pixels, so it
/// is quicker to look up the picture under each pixel than to place each picture.
class CellSampler {
public:
    /// Whether this is the way to draw cells of that size there.
    static bool suits(const Canvas& canvas, Size cell, Blend blend);

    /// For that many columns of cells, the first of which begins at `left`. Uses only the style's
    /// colours.
    CellSampler(const Canvas& canvas, int left, int columns, Size cell, const Style& style);

    /// What stands for a cell with no picture.
    static Flipped blank() {
        static constexpr Pixel nothing = 0;
        return {&nothing, {}};
    }
    /// Whether any pixel is shown of the row of cells that begins there.
    bool shows_row(int top) const { return !shown_of_row(top).empty(); }
    /// Cells of that row, from the column `first` on. Each picture is the size of a cell.
    void draw(int top, int first, std::span<const Flipped> pictures);

private:
    /// What a column of pixels that is shown takes.
    struct Sample {
        int cell = 0;
        int x = 0; // in the cell
    };

    Area shown_of_row(int top) const;

    Zoom& zoom_;
    Point camera_;
    Size cell_;
    Area area_;   // of the lent canvas: the columns of cells, within the clip
    Paint paint_; // but for the palette
    ColorSwapper swapper_;
    std::vector<Sample> samples_;
    std::vector<int> first_samples_; // of each column of cells, and the end
    ScratchBuffer<Pixel> band_;
};

} // namespace troupe::detail
