#include <troupe/world/paths.hpp>

#include "world/checks.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

namespace troupe {
namespace {

constexpr int straight = 5;
constexpr int diagonal = 7;
constexpr std::array<Point, 8> steps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

/// What a search knows of a cell. The default is nothing.
struct CellCost {
    std::uint32_t cost_plus_one : 28 = 0;
    std::uint32_t step : 4 = 0; // the one that led here

    bool operator==(const CellCost&) const = default;
    bool reached() const { return cost_plus_one != 0; }
    int cost() const { return static_cast<int>(cost_plus_one) - 1; }
    Point back_from(Point cell) const { return cost() > 0 ? cell - steps.at(step) : cell; }
};

/// Dijkstra's search outward from some cells, and A* if it is given a cell to head for.
class Search {
public:
    Search(const World& world, std::span<const Point> starts, const PathRules& rules)
        : world_(world), rules_(rules), blocked_(rules.blocked.value_or(world.solid())),
          ground_(
              intersect(world.grid().cells, world.grid().walkable.value_or(world.grid().cells))) {
        const auto [width, height] = rules.footprint;
        if (rules.footprint.empty() || std::max(width, height) > 64 || rules.reach < 0 ||
            rules.reach > 1'000'000) {
            detail::refuse("PathRules",
                           "a footprint is 1 to 64 cells a side, and a reach 0 to a million");
        }
        Area near;
        for (const Point start : starts) {
            if (!ground_.contains(start)) continue;
            const int reach = rules.reach;
            near = unite(near, {start.x - reach, start.y - reach, 2 * reach + 1, 2 * reach + 1});
        }
        visits = Grid<CellCost>(intersect(near, ground_));
        if (rules.bodies && !visits.area().empty()) mark_bodies();
        for (const Point start : starts) {
            if (ground_.contains(start)) offer(start, 0, 0);
        }
    }

    bool fits(Point cell) const {
        for (int y = 0; y < rules_.footprint.height; ++y) {
            for (int x = 0; x < rules_.footprint.width; ++x) {
                const Point part = cell + Point{x, y};
                if (!ground_.contains(part) || world_.cell_tags(part).any(blocked_)) return false;
            }
        }
        return true;
    }

    void run(std::optional<Point> target) {
        target_ = target;
        while (!open_.empty()) {
            const auto [estimate, minus_cost, y, x] = open_.top();
            open_.pop();
            if (Point{x, y} == target) return;
            if (visits.at({x, y}).cost() == -minus_cost) expand({x, y}, -minus_cost);
        }
    }

    Grid<CellCost> visits;

private:
    void mark_bodies() {
        const Area area = visits.area();
        const Rect first = world_.cell_box(area.corner());
        const Rect all{first.x, first.y, first.width * area.width, first.height * area.height};
        const Point extra{rules_.footprint.width - 1, rules_.footprint.height - 1};
        taken_ = Grid<bool>(area);
        for (const BodyId id : world_.bodies_in(all, blocked_)) {
            const Rect box = world_[id].box();
            const Point low = world_.cell_of(box.corner()) - extra;
            const Point high = world_.cell_of(box.corner() + box.size() - Vec2{0x1p-12, 0x1p-12});
            const Area under =
                intersect({low.x, low.y, high.x - low.x + 1, high.y - low.y + 1}, area);
            for (int y = under.y; y < under.bottom(); ++y) {
                for (int x = under.x; x < under.right(); ++x) taken_.set({x, y}, true);
            }
        }
    }

    void expand(Point cell, int cost) {
        if (cost > 0 && taken_.at(cell)) return;
        std::array<bool, 4> open{};
        for (unsigned i = 0; i < (rules_.diagonals ? 8U : 4U); ++i) {
            const Point step = steps.at(i);
            if (i >= 4 && !(open.at(step.x > 0 ? 0 : 1) && open.at(step.y > 0 ? 2 : 3))) continue;
            if (!fits(cell + step)) continue;
            if (i < 4) open.at(i) = !taken_.at(cell + step);
            offer(cell + step, cost + (i < 4 ? straight : diagonal), i);
        }
    }

    void offer(Point cell, int cost, unsigned step) {
        const CellCost known = visits.at(cell);
        if (cost > rules_.reach * straight || (known.reached() && known.cost() <= cost)) return;
        visits.set(cell, {static_cast<std::uint32_t>(cost + 1) & 0xfffffff, step & 15});
        open_.emplace(cost + least_cost_from(cell), -cost, cell.y, cell.x);
    }

    int least_cost_from(Point cell) const {
        const Point gap = target_.value_or(cell) - cell;
        const int x = std::abs(gap.x);
        const int y = std::abs(gap.y);
        return straight * (x + y) -
               (rules_.diagonals ? (2 * straight - diagonal) * std::min(x, y) : 0);
    }

    // No two are equal, so every standard library takes them in the same order. Of equal estimates
    // the farthest along goes first.
    using Open = std::tuple<int, int, int, int>;

    const World& world_;
    const PathRules& rules_;
    Tags blocked_;
    Area ground_;
    Grid<bool> taken_; // by bodies
    std::optional<Point> target_;
    std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

} // namespace

std::vector<Point> find_path(const World& world, Point from, Point to, const PathRules& rules) {
    Search search(world, {&from, 1}, rules);
    if (search.visits.area().contains(to) && search.fits(to)) search.run(to);
    if (!search.visits.at(to).reached()) return {};
    std::vector<Point> path{to};
    while (path.back() != from)
        path.push_back(search.visits.at(path.back()).back_from(path.back()));
    std::ranges::reverse(path);
    return path;
}

struct FlowField::Field {
    Grid<CellCost> visits;
    Vec2 origin;
    Vec2 tile;
    std::uint64_t checksum = 0;
};

FlowField::FlowField(const World& world, std::span<const Point> goals, const PathRules& rules) {
    Search search(world, goals, rules);
    search.run({});
    Hasher hasher;
    search.visits.for_each([&](Point cell, CellCost visit) { hasher.add(cell, visit.cost()); });
    field_ = std::make_shared<const Field>(
        Field{search.visits, world.grid().origin, to_vec(world.grid().tile), hasher.value()});
}

std::optional<double> FlowField::distance(Point cell) const {
    const CellCost visit = field_ ? field_->visits.at(cell) : CellCost{};
    return visit.reached() ? std::optional(1.0 * visit.cost() / straight) : std::nullopt;
}

Point FlowField::next(Point cell) const {
    return field_ ? field_->visits.at(cell).back_from(cell) : cell;
}

Vec2 FlowField::direction(Vec2 at) const {
    if (!field_) return {};
    const auto& [visits, origin, tile, checksum] = *field_;
    const Vec2 local = at - origin;
    const Point cell = rounded(Vec2{std::floor(local.x / tile.x), std::floor(local.y / tile.y)});
    const Point ahead = next(cell);
    if (ahead == cell) return {};
    return normalized(Vec2{(ahead.x + 0.5) * tile.x, (ahead.y + 0.5) * tile.y} - local);
}

void FlowField::hash(Hasher& hasher) const { hasher.add(field_ ? field_->checksum : 0); }

} // namespace troupe
