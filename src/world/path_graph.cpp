#include "world/path_graph.hpp"

#include "world/access.hpp"
#include "world/checks.hpp"
#include "world/queries.hpp"

namespace troupe::detail {
namespace {

Size checked_footprint(const PathRules& rules) {
    const auto [width, height] = rules.footprint;
    if (rules.footprint.empty() || std::max(width, height) > 64 || rules.reach < 0 ||
        rules.reach > 1'000'000) {
        refuse("PathRules", "a footprint is 1 to 64 cells a side, and a reach 0 to a million");
    }
    return rules.footprint;
}

Area ground_of(const Tiles& tiles) {
    // No cell of a world lies farther out, so sums of coordinates and costs cannot overflow.
    constexpr int most = 1 << 22;
    const Area all =
        tiles.lattice().is_staggered() ? Area{-most, -most, 2 * most, 2 * most} : tiles.def().cells;
    return intersect(all, tiles.def().walkable.value_or(all));
}

/// Whether a line touches the piece: whether no side of either keeps them apart.
bool touches_line(const Piece& piece, Vec2 from, Vec2 to) {
    const Rect box = piece.box.rect();
    if (std::max(from.x, to.x) < box.x || std::min(from.x, to.x) > box.right() ||
        std::max(from.y, to.y) < box.y || std::min(from.y, to.y) > box.bottom())
        return false;
    const auto turn = [](Vec2 a, Vec2 b, Vec2 point) {
        return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
    };
    const Vec2 left{box.x, box.y + (piece.uphill > 0 ? to_pixels(piece.drop) : 0)};
    const Vec2 right{box.right(), box.y + (piece.uphill < 0 ? to_pixels(piece.drop) : 0)};
    if (turn(left, right, from) < 0 && turn(left, right, to) < 0) return false;
    const auto [least, most] = std::minmax({turn(from, to, left), turn(from, to, right),
                                            turn(from, to, {box.x, box.bottom()}),
                                            turn(from, to, {box.right(), box.bottom()})});
    return least <= 0 && most >= 0;
}

/// The steps that stay inside a row or column of cells, from the one at that index.
StepSet steps_within(int index, int count, StepSet back, StepSet forth) {
    return ~((index == 0 ? back : 0) | (index == count - 1 ? forth : 0));
}

} // namespace

PathGraph::PathGraph(const World& world, const PathRules& rules, Point middle)
    : s_(state_of(WorldAccess::bodies(world))), blocked_(rules.blocked.value_or(world.solid())),
      footprint_(checked_footprint(rules)), most_cost_(rules.reach * straight_cost),
      staggered_(world.lattice().is_staggered()),
      diagonals_(rules.diagonals && world.lattice().shape != CellShape::hexagon),
      heeds_bodies_(rules.bodies && blocked_), heeds_fences_(s_.tiles.fence_tags().any(blocked_)),
      ground_(ground_of(s_.tiles)),
      nodes_(world.lattice(), ground_.contains(middle) ? middle : ground_.corner()) {
    const Lattice& lattice = nodes_.lattice();
    for (unsigned step = 0; staggered_ && step < axial_steps.size(); ++step) {
        if ((straight_steps(lattice) & step_bit(step)) == 0) continue;
        const Point next = from_axial(lattice, axial_steps[step]);
        spokes_[step] = (lattice.center_of(next) - lattice.center_of({})) / 2;
        const Box tip =
            shifted({{-1, -1}, {1, 1}}, {to_units(spokes_[step].x), to_units(spokes_[step].y)});
        spokes_box_ = unite(spokes_box_, tip);
    }
}

PathNode& PathGraph::node_at(Point place) {
    if (PathNode* node = nodes_.find(place)) return *node;
    const Area chunk = PathNodes::chunk_around(place);
    PathNode* first = nodes_.add_chunk_around(place);
    if (heeds_bodies_) mark_bodies(chunk, first);
    return first[PathNodes::offset_of(place - chunk.corner())];
}

// Row by row, and each row is shared by the places above it: a footprint costs its sides, not its
// area.
void PathGraph::survey(Cursor cursor) {
    Obstacles all;
    if (footprint_ == Size{1, 1}) {
        all = obstacles_at(cursor.place);
    } else {
        constexpr StepSet back = steps_toward({0, -1});
        constexpr StepSet forth = steps_toward({0, 1});
        for (int y = 0; y < footprint_.height; ++y) {
            PathNode& row = node_near(cursor, {0, y});
            if (!row.is(PathNode::row_known)) survey_row({&row, cursor.place + Point{0, y}});
            const StepSet straddled =
                row.row_inner & steps_within(y, footprint_.height, back, forth);
            all.blocked = all.blocked || row.is(PathNode::row_blocked) || straddled != 0;
            all.closed |= row.row_closed;
        }
    }
    cursor.node->closed = static_cast<std::uint8_t>(all.closed);
    cursor.node->set(all.blocked ? PathNode::known | PathNode::blocked : PathNode::known);
}

void PathGraph::survey_row(Cursor cursor) {
    constexpr StepSet back = steps_toward({-1, 0});
    constexpr StepSet forth = steps_toward({1, 0});
    Obstacles all;
    StepSet inner = 0;
    for (int x = 0; x < footprint_.width; ++x) {
        const Obstacles cell = obstacles_at(cursor.place + Point{x, 0});
        all = {all.blocked || cell.blocked, all.closed | cell.closed};
        inner |= cell.closed & steps_within(x, footprint_.width, back, forth);
    }
    cursor.node->row_closed = static_cast<std::uint8_t>(all.closed);
    cursor.node->row_inner = static_cast<std::uint8_t>(inner);
    cursor.node->set(all.blocked ? PathNode::row_known | PathNode::row_blocked
                                 : PathNode::row_known);
}

inline PathGraph::Obstacles PathGraph::obstacles_at(Point place) const {
    const Point cell = nodes_.cell_of(place);
    if (!ground_.contains(cell)) return {.blocked = true};
    if (staggered_) return staggered_obstacles(cell);
    const auto [column, row] = cell - s_.tiles.def().cells.corner();
    const Tiles::Barriers& barriers = s_.tiles.barriers(s_.tiles.cells().from_corner(column, row));
    Obstacles found{.blocked = barriers.inside.any(blocked_)};
    constexpr std::array by_side{step_left, step_right, step_up, step_down};
    for (std::size_t side = 0; heeds_fences_ && side < by_side.size(); ++side) {
        if (barriers.edges[side].any(blocked_)) found.closed |= step_bit(by_side[side]);
    }
    return found;
}

// The squares hold a staggered map's shapes in pieces, which do not say what cell they came from.
PathGraph::Obstacles PathGraph::staggered_obstacles(Point cell) const {
    if (s_.tiles.tags_of(cell).any(blocked_)) return {.blocked = true};
    const Vec2 center = nodes_.lattice().center_of(cell);
    const Box region = shifted(spokes_box_, {to_units(center.x), to_units(center.y)});
    Obstacles found;
    s_.tiles.for_each_piece(region, blocked_, [&](const Piece& piece, Point) {
        if (overlap(piece.box, region)) found.closed |= spokes_crossed(piece, center);
    });
    return found;
}

StepSet PathGraph::spokes_crossed(const Piece& piece, Vec2 center) const {
    const StepSet straight = straight_steps(nodes_.lattice());
    StepSet crossed = 0;
    for (unsigned step = 0; step < spokes_.size(); ++step) {
        if ((straight & step_bit(step)) != 0 && touches_line(piece, center, center + spokes_[step]))
            crossed |= step_bit(step);
    }
    return crossed;
}

void PathGraph::mark_bodies(Area chunk, PathNode* first) const {
    const Lattice& lattice = nodes_.lattice();
    const Point extra{footprint_.width - 1, footprint_.height - 1};
    const Area under{chunk.x, chunk.y, chunk.width + extra.x, chunk.height + extra.y};
    const auto for_each_in = [](Area area, auto visit) {
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
        }
    };
    const auto take = [&](Area places) {
        const Area covering =
            Area::of(places.corner() - extra, {places.width + extra.x, places.height + extra.y});
        for_each_in(intersect(covering, chunk), [&](Point place) {
            first[PathNodes::offset_of(place - chunk.corner())].set(PathNode::taken);
        });
    };
    Box region = nowhere;
    for (const int y : {under.y, under.bottom() - 1}) {
        for (const int x : {under.x, under.right() - 1})
            region =
                unite(region, checked_region(lattice.box_of(nodes_.cell_of({x, y})), "find_path"));
    }
    const auto mark = [&](Slot slot) {
        const Box box = intersect(s_.box(slot), region);
        if (!has_area(box)) return;
        const Point low = lattice.cell_at(to_pixels(box.low));
        const Point high = lattice.cell_at(to_pixels(Spot{box.high[0] - 1, box.high[1] - 1}));
        const Size size{high.x - low.x + 1, high.y - low.y + 1};
        if (!staggered_) return take(Area::of(nodes_.place_of(low), size));
        // A box sticks out into the corners of the cells around it, where it is in nobody's way.
        const Piece inside{grown(s_.box(slot), {-1, -1}), {}};
        const Point home = lattice.cell_at(s_.box(slot).rect().center());
        for_each_in({low.x - 1, low.y - 1, size.width + 2, size.height + 2}, [&](Point cell) {
            if (cell == home || spokes_crossed(inside, lattice.center_of(cell)) != 0)
                take(Area::of(nodes_.place_of(cell), {1, 1}));
        });
    };
    for_each_matching(s_, region, blocked_, [](const Box&) { return true; }, mark);
}

} // namespace troupe::detail
