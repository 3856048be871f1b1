// The way from every cell to the nearest goal.
#include "world/path_graph.hpp"

#include <bit>

namespace troupe {

using namespace detail;

namespace {

/// Where the ways end for one goal.
void add_ends(PathGraph& graph, Point goal, Size footprint, std::vector<PathGraph::Cursor>& ends) {
    const PathGraph::Cursor own = graph.at_cell(goal);
    const auto add = [&](PathGraph::Cursor end) {
        if (!end.node->reached()) ends.push_back(end);
        end.node->arrival = 0;
    };
    bool covered = false;
    for (int y = 0; own.node->is(PathNode::blocked) && y < footprint.height; ++y) {
        for (int x = 0; x < footprint.width; ++x) {
            const PathGraph::Cursor other = graph.at(own.place - Point{x, y});
            if (other.node->is(PathNode::blocked)) continue;
            add(other);
            covered = true;
        }
    }
    if (!covered) add(own);
}

/// Dijkstra's search, outward from the ends. Costs are small whole numbers, so its queue is a ring
/// with a list for each cost. Gives a checksum of all the ways.
std::uint64_t fill_outward(PathGraph& graph, std::vector<PathGraph::Cursor> ends) {
    std::array<std::vector<PathGraph::Cursor>, PathGraph::diagonal_cost + 1> ring{std::move(ends)};
    const auto list_for = [&](int cost) -> auto& {
        return ring[static_cast<std::size_t>(cost) % ring.size()];
    };
    std::uint64_t checksum = 0;
    for (int cost = 0, dearest = 0; cost <= dearest; ++cost) {
        const auto offer = [&](PathGraph::Cursor to, unsigned step, int step_cost) {
            const int total = cost + step_cost;
            const std::uint32_t arrival = PathNode::arrival_of(total, step);
            if (arrival >= to.node->arrival || total > graph.most_cost()) return;
            if (total < to.node->cost()) list_for(total).push_back(to);
            to.node->arrival = arrival;
            dearest = std::max(dearest, total);
        };
        for (const PathGraph::Cursor from : list_for(cost)) {
            if (from.node->cost() != cost) continue;
            checksum +=
                scramble(scramble(std::bit_cast<std::uint64_t>(from.place)) + from.node->arrival);
            if (cost == 0 || !from.node->is(PathNode::taken)) graph.for_each_step(from, offer);
        }
        list_for(cost).clear();
    }
    return checksum;
}

} // namespace

struct FlowField::Field {
    PathNodes nodes;
    Area ground;
    /// From the centre of a path's cell to that of the footprint there.
    Vec2 to_center;
    std::uint64_t checksum = 0;

    PathNode node_of(Point cell) const {
        const PathNode* node = ground.contains(cell) ? nodes.find(nodes.place_of(cell)) : nullptr;
        return node != nullptr ? *node : PathNode{};
    }
    Point after(Point cell, PathNode node) const {
        return node.reached() ? nodes.cell_of(nodes.place_of(cell) + node.step_back()) : cell;
    }

    /// A walker that is smaller than its footprint can stand where that does not fit.
    Point nearest_with_a_way(Point cell, Vec2 at) const {
        const Lattice& lattice = nodes.lattice();
        Point nearest = cell;
        double least = std::numeric_limits<double>::infinity();
        for (const Point other : lattice.neighbours(cell, true)) {
            const double gap = length(lattice.center_of(other) - at);
            if (!node_of(other).reached() || gap >= least) continue;
            nearest = other;
            least = gap;
        }
        return nearest;
    }
};

FlowField::FlowField(const World& world, std::span<const Point> goals, const PathRules& rules) {
    PathGraph graph(world, rules, goals.empty() ? Point{} : goals.front());
    std::vector<PathGraph::Cursor> ends;
    for (const Point goal : goals) {
        if (graph.ground().contains(goal)) add_ends(graph, goal, rules.footprint, ends);
    }
    const std::uint64_t ways = fill_outward(graph, std::move(ends));

    const Lattice& lattice = world.lattice();
    const Point last = from_axial(lattice, {rules.footprint.width - 1, rules.footprint.height - 1});
    const Vec2 to_center = (lattice.center_of(last) - lattice.center_of({})) / 2;
    const std::uint64_t checksum =
        Hasher().add(ways, graph.nodes().cell_of({}), lattice, to_center).value();
    const Area ground = graph.ground();
    field_ = std::make_shared<const Field>(
        Field{std::move(graph).take_nodes(), ground, to_center, checksum});
}

std::optional<double> FlowField::distance(Point cell) const {
    const PathNode node = field_ ? field_->node_of(cell) : PathNode{};
    if (!node.reached()) return {};
    return 1.0 * node.cost() / PathGraph::straight_cost;
}

Point FlowField::next(Point cell) const {
    return field_ ? field_->after(cell, field_->node_of(cell)) : cell;
}

Vec2 FlowField::direction(Vec2 at) const {
    if (!field_) return {};
    const Lattice& lattice = field_->nodes.lattice();
    at -= field_->to_center;
    const Point cell = lattice.cell_at(at);
    const PathNode node = field_->node_of(cell);
    const bool fits = node.is(PathNode::known) && !node.is(PathNode::blocked);
    const bool squeezed = !fits && !node.reached() && field_->to_center != Vec2{};
    const Point ahead = squeezed ? field_->nearest_with_a_way(cell, at) : field_->after(cell, node);
    return ahead == cell ? Vec2{} : normalized(lattice.center_of(ahead) - at);
}

void FlowField::hash(Hasher& hasher) const { hasher.add(field_ ? field_->checksum : 0); }

} // namespace troupe
