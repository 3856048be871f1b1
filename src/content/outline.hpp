#pragma once

#include <troupe/world/cell.hpp>

// How polygons and lines become the boxes, slopes and fences that a world has. Corners are rounded
// to whole pixels: shapes are drawn by hand, and a step of a tenth of a pixel would stop a walker.
namespace troupe::detail {

/// Parts in pixels, of any size and not yet cut into cells. Each has its box.
struct Outline {
    std::vector<CellPart> parts;
    /// False if something had to be made of steps, or could not be used at all.
    bool exact = true;

    void add(const Outline& other) {
        parts.insert(parts.end(), other.parts.begin(), other.parts.end());
        exact = exact && other.exact;
    }
};

/// One that is too thin to have an inside is a line.
Outline outline_of_polygon(std::vector<Vec2> corners);
/// A level or upright stretch is a fence, and any other is a thin slope.
Outline outline_of_line(std::vector<Vec2> corners);
/// Whether every stretch of the line is level or upright.
bool is_square_cornered(const std::vector<Vec2>& corners);

/// The pieces of a part that lie in a cell, measured from the cell's corner.
void clip_to_cell(const CellPart& part, Rect cell, std::vector<CellPart>& into);

} // namespace troupe::detail
