#pragma once

#include "world/path_nodes.hpp"
#include "world/state.hpp"

#include <troupe/world/paths.hpp>

namespace troupe::detail {

/// The steps that a walker can take in a world, on any lattice. It looks at a cell, and at the
/// bodies around it, only once a search gets there.
class PathGraph {
public:
    static constexpr int straight_cost = 5;
    static constexpr int diagonal_cost = 7;

    struct Cursor {
        PathNode* node = nullptr;
        Point place;
    };

    /// Refuses faulty rules. Searches are quickest around the cell `middle`.
    PathGraph(const World& world, const PathRules& rules, Point middle);

    /// The cells that paths keep to.
    Area ground() const { return ground_; }
    const PathNodes& nodes() const { return nodes_; }
    PathNodes take_nodes() && { return std::move(nodes_); }
    /// No way costs more.
    int most_cost() const { return most_cost_; }
    int least_cost(Point from, Point to) const {
        return detail::least_cost(nodes_.lattice(), to - from, straight_cost,
                                  diagonals_ ? diagonal_cost : 2 * straight_cost);
    }

    Cursor at(Point place) { return surveyed({&node_at(place), place}); }
    Cursor at_cell(Point cell) { return at(nodes_.place_of(cell)); }

    /// Calls `visit(to, step, cost)` for each step to where the walker fits, taken or not.
    template <class Visit>
    [[gnu::flatten]] void for_each_step(Cursor from, Visit visit) {
        // A way may begin in a wall, and a staggered one would close every edge around it.
        const StepSet heeded = staggered_ && from.node->is(PathNode::blocked) ? 0 : 0xff;
        // Gives the steps that a diagonal cannot go on by from there.
        const auto straight = [&](unsigned step) -> StepSet {
            const Cursor to = beside(from, step);
            const StepSet closed = (from.node->closed & step_bit(step)) |
                                   (to.node->closed & step_bit(opposite_step(step)));
            if (to.node->is(PathNode::blocked) || (closed & heeded) != 0) return 0xff;
            visit(to, step, straight_cost);
            return to.node->is(PathNode::taken) ? 0xff : to.node->closed;
        };
        const StepSet below = straight(step_down);
        const StepSet right = straight(step_right);
        const StepSet left = straight(step_left);
        const StepSet above = straight(step_up);
        if (nodes_.lattice().shape == CellShape::hexagon) {
            const unsigned slant = nodes_.lattice().stagger_x ? 0 : 1;
            straight(slant);
            straight(opposite_step(slant));
        }
        if (!diagonals_) return;
        // Both ways round the corner must be open.
        const auto diagonal = [&](unsigned step, StepSet via_x, StepSet via_y) {
            const unsigned x = axial_steps[step].x > 0 ? step_right : step_left;
            const unsigned y = axial_steps[step].y > 0 ? step_down : step_up;
            if (((via_x & step_bit(y)) | (via_y & step_bit(x))) != 0) return;
            const Cursor to = beside(from, step);
            const StepSet back = step_bit(opposite_step(x)) | step_bit(opposite_step(y));
            if (!to.node->is(PathNode::blocked) && (to.node->closed & back) == 0)
                visit(to, step, diagonal_cost);
        };
        diagonal(0, right, below);
        diagonal(1, left, below);
        diagonal(2, right, above);
        diagonal(3, left, above);
    }

private:
    /// Of one cell, whatever the footprint.
    struct Obstacles {
        bool blocked = false;
        StepSet closed = 0;
    };

    PathNode& node_near(Cursor from, Point by) {
        const Point place = from.place + by;
        return PathNodes::share_a_chunk(from.place, place) ? from.node[PathNodes::offset_of(by)]
                                                           : node_at(place);
    }
    Cursor beside(Cursor from, unsigned step) {
        return surveyed({&node_near(from, axial_steps[step]), from.place + axial_steps[step]});
    }
    Cursor surveyed(Cursor cursor) {
        if (!cursor.node->is(PathNode::known)) survey(cursor);
        return cursor;
    }

    [[gnu::noinline]] PathNode& node_at(Point place);
    [[gnu::noinline]] void survey(Cursor cursor);
    void survey_row(Cursor cursor);
    Obstacles obstacles_at(Point place) const;
    Obstacles staggered_obstacles(Point cell) const;
    StepSet spokes_crossed(const Piece& piece, Vec2 center) const;
    void mark_bodies(Area chunk, PathNode* first) const;

    const State& s_;
    Tags blocked_;
    Size footprint_;
    int most_cost_;
    bool staggered_;
    bool diagonals_;
    bool heeds_bodies_;
    bool heeds_fences_;
    Area ground_;
    PathNodes nodes_;
    /// On a staggered lattice: half of each straight step, from a cell's centre to its edge.
    std::array<Vec2, 8> spokes_{};
    Box spokes_box_; // from the centre
};

} // namespace troupe::detail
