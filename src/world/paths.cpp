// The way from one cell to another.
#include "world/path_graph.hpp"

#include <tuple>

namespace troupe {

using namespace detail;

namespace {

/// Spreads from the target, a cell at a time, until it meets the search that is looking for it. If
/// it runs dry first, the target is walled in, and the search need not cover the map to learn so.
class TargetFlood {
public:
    TargetFlood(PathGraph& graph, PathGraph::Cursor target) : graph_(graph), target_(target) {}

    /// False once there is sure to be no way.
    bool advance() {
        if (met_ || target_.node->reached()) return true;
        if (found_.empty()) add(target_);
        if (done_ == found_.size()) return false;
        graph_.for_each_step(found_[done_++], [&](PathGraph::Cursor to, unsigned, int) {
            if (!to.node->is(PathNode::flooded | PathNode::taken)) add(to);
        });
        return true;
    }

private:
    void add(PathGraph::Cursor cursor) {
        cursor.node->set(PathNode::flooded);
        found_.push_back(cursor);
        met_ = met_ || cursor.node->reached();
    }

    PathGraph& graph_;
    PathGraph::Cursor target_;
    std::vector<PathGraph::Cursor> found_;
    std::size_t done_ = 0;
    bool met_ = false;
};

struct OpenNode {
    int estimate = 0;
    int cost = 0;
    PathGraph::Cursor cursor;

    // No two are equal, so every standard library takes them in the same order. Of equal estimates
    // the farthest along goes first.
    bool operator<(const OpenNode& other) const {
        return std::tie(other.estimate, cost, other.cursor.place.y, other.cursor.place.x) <
               std::tie(estimate, other.cost, cursor.place.y, cursor.place.x);
    }
};

/// A*. If there is a way, the nodes lead back along it from the target.
bool search(PathGraph& graph, PathGraph::Cursor start, PathGraph::Cursor target) {
    // Most searches end sooner, and pay nothing for the flood.
    constexpr int head_start = 32;
    TargetFlood flood(graph, target);
    std::vector<OpenNode> open;
    open.reserve(64);
    open.push_back({.cursor = start});
    start.node->arrival = 0;
    for (int expanded = 0; !open.empty();) {
        std::pop_heap(open.begin(), open.end());
        const OpenNode best = open.back();
        open.pop_back();
        if (best.cursor.node == target.node) return true;
        if (best.cost != best.cursor.node->cost()) continue;
        graph.for_each_step(best.cursor, [&](PathGraph::Cursor to, unsigned step, int step_cost) {
            const int cost = best.cost + step_cost;
            if (cost >= to.node->cost()) return;
            if (to.node->is(PathNode::taken) && to.node != target.node) return;
            const int estimate = cost + graph.least_cost(to.place, target.place);
            if (estimate > graph.most_cost()) return;
            to.node->arrival = PathNode::arrival_of(cost, step);
            open.push_back({estimate, cost, to});
            std::push_heap(open.begin(), open.end());
        });
        if (++expanded > head_start && !flood.advance()) break;
    }
    return false;
}

} // namespace

std::vector<Point> find_path(const World& world, Point from, Point to, const PathRules& rules) {
    PathGraph graph(world, rules, {from.x / 2 + to.x / 2, from.y / 2 + to.y / 2});
    if (!graph.ground().contains(from) || !graph.ground().contains(to)) return {};
    if (from == to) return {from};
    const PathGraph::Cursor start = graph.at_cell(from);
    const PathGraph::Cursor target = graph.at_cell(to);
    if (target.node->is(PathNode::blocked) || !search(graph, start, target)) return {};

    std::vector<Point> path;
    path.reserve(static_cast<std::size_t>(target.node->cost() / PathGraph::straight_cost) + 1);
    for (Point place = target.place; place != start.place;) {
        path.push_back(graph.nodes().cell_of(place));
        place = place + graph.nodes().find(place)->step_back();
    }
    path.push_back(from);
    std::ranges::reverse(path);
    return path;
}

std::vector<Point> open_neighbours(const World& world, Point cell, const PathRules& rules) {
    PathGraph graph(world, rules, cell);
    std::vector<Point> found;
    if (!graph.ground().contains(cell)) return found;
    found.reserve(axial_steps.size());
    graph.for_each_step(graph.at_cell(cell), [&](PathGraph::Cursor to, unsigned, int) {
        if (!to.node->is(PathNode::taken)) found.push_back(graph.nodes().cell_of(to.place));
    });
    return found;
}

} // namespace troupe
