// What is at a point, in a rectangle or in a circle.
#include <troupe/world/world.hpp>

#include "world/checks.hpp"
#include "world/queries.hpp"

namespace troupe {

using namespace detail;

namespace {

Box speck_at(Vec2 point, const char* call) {
    Box box = checked_region({point.x, point.y, 0, 0}, call);
    box.high = {saturated(Distance{box.low[0]} + 1), saturated(Distance{box.low[1]} + 1)};
    return box;
}

Box bounds_of(Circle circle, const char* call) {
    const Vec2 corner = circle.center - Vec2{circle.radius, circle.radius};
    return grown(checked_region({corner.x, corner.y, 2 * circle.radius, 2 * circle.radius}, call),
                 {2, 2});
}

double squared_distance(Vec2 point, const Box& box) {
    const Vec2 low = to_pixels(box.low);
    const Vec2 high = to_pixels(box.high);
    const Vec2 gap{std::max({low.x - point.x, point.x - high.x, 0.0}),
                   std::max({low.y - point.y, point.y - high.y, 0.0})};
    return dot(gap, gap);
}

double squared_distance(Vec2 point, const Piece& piece) {
    if (!piece.sloped()) return squared_distance(point, piece.box);
    const auto [peak, foot] = top_of(piece);
    // It is a box cut by a line: the box's nearest point, unless that was cut off.
    const Rect box = piece.box.rect();
    const Vec2 on_box{std::clamp(point.x, box.x, box.right()),
                      std::clamp(point.y, box.y, box.bottom())};
    if (dot(on_box - peak, piece.normal()) <= 0) return squared_distance(point, piece.box);
    const Vec2 face = foot - peak;
    const double along = std::clamp(dot(point - peak, face) / dot(face, face), 0.0, 1.0);
    const Vec2 gap = point - (peak + face * along);
    return dot(gap, gap);
}

template <class Test>
std::vector<BodyId> find_bodies(const State& s, const Box& region, Tags tags, Test test) {
    if (!has_area(region)) return {};
    auto& slots = s.work->keyed;
    slots.clear();
    for_each_matching(
        s, region, tags, [](const Box&) { return true; },
        [&](Slot slot) {
            if (overlap(s.box(slot), region) && test(s.box(slot))) slots.push_back({slot, slot});
        });
    sort_by_key(slots, s.work->spare_keyed);
    std::vector<BodyId> found(slots.size());
    std::ranges::transform(slots, found.begin(), [&](SortEntry each) { return s.id(each.item); });
    return found;
}

template <class Test>
std::vector<Point> find_cells(const State& s, const Box& region, Tags tags, Test test) {
    std::vector<Point> found;
    s.tiles.for_each_piece(region, tags, [&](const Piece& piece, Point square) {
        if (!piece.overlaps(region) || !test(piece)) return;
        const Point cell = s.tiles.cell_of(piece, square, region.rect().center());
        if (found.empty() || found.back() != cell) found.push_back(cell);
    });
    if (s.tiles.lattice().is_staggered()) {
        std::ranges::sort(found, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
        found.erase(std::ranges::unique(found).begin(), found.end());
    }
    return found;
}

constexpr auto anything = [](const auto&) { return true; };

auto inside(Circle circle) {
    return [=](const auto& shape) {
        return squared_distance(circle.center, shape) < circle.radius * circle.radius;
    };
}

} // namespace

std::vector<BodyId> World::bodies_at(Vec2 point, Tags tags) const {
    return find_bodies(state_of(*bodies_), speck_at(point, "bodies_at"), tags, anything);
}

std::vector<BodyId> World::bodies_in(Rect rect, Tags tags) const {
    return find_bodies(state_of(*bodies_), checked_region(rect, "bodies_in"), tags, anything);
}

std::vector<BodyId> World::bodies_near(Circle circle, Tags tags) const {
    return find_bodies(state_of(*bodies_), bounds_of(circle, "bodies_near"), tags, inside(circle));
}

std::vector<Point> World::cells_at(Vec2 point, Tags tags) const {
    return find_cells(state_of(*bodies_), speck_at(point, "cells_at"), tags, anything);
}

std::vector<Point> World::cells_in(Rect rect, Tags tags) const {
    return find_cells(state_of(*bodies_), checked_region(rect, "cells_in"), tags, anything);
}

std::vector<Point> World::cells_near(Circle circle, Tags tags) const {
    return find_cells(state_of(*bodies_), bounds_of(circle, "cells_near"), tags, inside(circle));
}

BodyId World::nearest(Vec2 point, Tags tags, BodyId ignore) const {
    const State& s = state_of(*bodies_);
    const Box speck = speck_at(point, "nearest");
    std::pair best{std::numeric_limits<double>::infinity(), nobody};
    Box region = everywhere;
    for_each_matching(
        s, region, tags,
        [&](const Box& bounds) { return squared_distance(point, bounds) <= best.first; },
        [&](Slot slot) {
            const std::pair found{squared_distance(point, s.box(slot)), slot};
            if (found >= best || s.id(slot) == ignore) return;
            best = found;
            const Distance radius = to_units(std::sqrt(best.first)) + 4;
            region = grown(speck, {radius, radius});
        },
        &speck.low);
    return best.second == nobody ? BodyId{} : s.id(best.second);
}

} // namespace troupe
