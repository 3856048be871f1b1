#pragma once

#include <troupe/world/world.hpp>

// Ways across a world's cells, of whatever shape. A cell whose `cell_tags` block is blocked as a
// whole, and no step crosses a fence.
namespace troupe {

/// What a way may cross, for `find_path` and `FlowField`.
struct PathRules {
    /// Without it, what is solid in the world.
    std::optional<Tags> blocked{};
    /// Bodies with those tags, such as doors and crates, block the cells that they overlap. A way
    /// can still begin or end in such a cell.
    bool bodies = true;
    /// A diagonal step counts as 1.4, and never cuts a blocked corner. Hexagons have none.
    bool diagonals = true;
    /// The block of cells that the walker needs, with the cell of its path at the top left. On a
    /// staggered grid that cell is at the top, with the width running down to the right.
    Size footprint{1, 1};
    /// No way is followed for more than this many cells: up to a million.
    int reach = 1000;
};

/// A shortest way, by A*, with both its ends. Empty if there is none.
std::vector<Point> find_path(const World& world, Point from, Point to, const PathRules& rules = {});

/// The neighbours to which a way can step from that cell, less any that a body blocks.
std::vector<Point> open_neighbours(const World& world, Point cell, const PathRules& rules = {});

/// The way from every cell to the nearest goal, for any number of walkers. It does not change with
/// the world, so make a new one when a goal or a wall moves. A copy costs a pointer.
class FlowField {
public:
    /// Leads nowhere.
    FlowField() = default;
    /// Where the footprint does not fit at a goal, each place at which it covers that goal is one.
    FlowField(const World& world, std::span<const Point> goals, const PathRules& rules = {});
    FlowField(const World& world, Point goal, const PathRules& rules = {})
        : FlowField(world, {&goal, 1}, rules) {}

    /// In cells. Empty where there is no way.
    std::optional<double> distance(Point cell) const;
    /// The cell itself at a goal, and where there is no way.
    Point next(Point cell) const;
    /// Of length 1, from a walker's centre to the middle of the next cell, or of its footprint
    /// there. Zero where `next` stays put.
    Vec2 direction(Vec2 at) const;

    void hash(Hasher& hasher) const;

private:
    struct Field;
    std::shared_ptr<const Field> field_;
};

} // namespace troupe
