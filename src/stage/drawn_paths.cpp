#include "stage/drawn_paths.hpp"

#include "content/settings.hpp"
#include "stage/state.hpp"

#include <troupe/core/names.hpp>
#include <troupe/stage/path_follower.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

/// In the map's pixels.
struct DrawnPath {
    std::vector<Vec2> points;
    bool closed = false;
    /// The place on it at which the actor begins, and the point that comes next.
    Vec2 start{};
    std::size_t next = 0;
};

const Property* path_setting(const Actor& actor, std::string_view name) {
    return find_setting(actor.properties().all, name);
}

bool is_line(const MapObject& object) {
    return object.shape == Shape::polyline || object.shape == Shape::polygon;
}

DrawnPath line_of(const MapObject& object) {
    DrawnPath path{object.outline(), object.shape != Shape::polyline};
    if (path.points.size() > 2 && path.points.front() == path.points.back()) {
        path.points.pop_back();
        path.closed = true;
    }
    if (!path.points.empty()) path.start = path.points.front();
    return path;
}

// Several lifts can share one line, each from where it was put.
DrawnPath joined_near(DrawnPath path, Vec2 place) {
    const std::size_t count = path.points.size();
    for (std::size_t i = 1; i < count + (path.closed ? 1 : 0); ++i) {
        const Vec2 from = path.points[i - 1];
        const Vec2 leg = path.points[i % count] - from;
        if (leg == Vec2{}) continue;
        const Vec2 on = from + leg * std::clamp(dot(place - from, leg) / dot(leg, leg), 0.0, 1.0);
        if (length(on - place) >= length(path.start - place)) continue;
        path.start = on;
        path.next = i % count;
    }
    return path;
}

// LDtk's points are the centres of cells. One in the entity's own rows or columns means a level or
// an upright line, and any other a move by whole cells.
DrawnPath through_cells(const MapObject& entity, const Layer& layer,
                        std::span<const Property> points) {
    const Rect box = entity.box();
    const Vec2 tile = to_vec(layer.layout.tile);
    const Vec2 middle = box.center() - layer.offset - Vec2{0.25, 0.25};
    const Vec2 home = layer.offset + Vec2{(std::floor(middle.x / tile.x) + 0.5) * tile.x,
                                          (std::floor(middle.y / tile.y) + 0.5) * tile.y};
    DrawnPath path{{home}, false, home};
    for (const Property& item : points) {
        if (item.kind == Property::Kind::none) continue;
        if (item.kind != Property::Kind::point) throw Error("a \"path\" must be a list of points");
        const auto [x, y] = item.point;
        path.points.push_back({x > box.x && x < box.right() ? home.x : x,
                               y > box.y && y < box.bottom() ? home.y : y});
    }
    if (path.points.size() > 3 && path.points.back() == home) {
        path.points.pop_back();
        path.closed = true;
    }
    return path;
}

DrawnPath drawn_path(const Actor& actor, const Property* path, const Layer& layer) {
    const MapObject& object = *actor.object();
    if (path != nullptr && path->kind == Property::Kind::list)
        return through_cells(object, layer, path->items);
    if (path != nullptr && path->kind == Property::Kind::point)
        return through_cells(object, layer, {path, 1});
    // Tiled writes 0 for a reference to nothing.
    const std::string other = path != nullptr ? actor.properties().text(path->name) : "";
    if (other.empty() || other == "0") return is_line(object) ? line_of(object) : DrawnPath{};
    const MapObject& line = actor.stage().map().object(other);
    DrawnPath found = line_of(line);
    if (found.points.size() < 2 || line.tile)
        throw Error("its \"path\" is object " + one_line(line.id) +
                    ", which is no line; draw a polyline or a polygon");
    return joined_near(std::move(found), object.box().center());
}

PathFollower::Mode path_mode(const Actor& actor, bool closed) {
    const auto flag = [&](std::string_view name, bool otherwise) {
        const Property* found = path_setting(actor, name);
        return found != nullptr ? actor.properties().flag(found->name) : otherwise;
    };
    if (flag("once", false)) return PathFollower::Mode::once;
    return flag("loop", closed) ? PathFollower::Mode::loop : PathFollower::Mode::back_and_forth;
}

} // namespace

void follow_drawn_path(Actor actor, const Layer& layer) {
    if (!actor.is_prop()) return;
    const Property* named = path_setting(actor, "path");
    if (named == nullptr && !is_line(*actor.object())) return;
    Stage& stage = actor.stage();
    const Vec3 own = stage.tuning(actor.character_id()).speed;
    if (std::max(own.x, own.y) <= 0 && path_setting(actor, "speed") == nullptr) return;
    const DrawnPath path = drawn_path(actor, named, layer);
    if (path.points.size() < 2) return;

    PathFollower follower{
        .speed = number_setting(actor.properties(), "speed", std::max(own.x, own.y)),
        .wait_ticks = rounded(number_setting(actor.properties(), "wait_ticks", 0)),
        .mode = path_mode(actor, path.closed),
        .next = static_cast<int>(path.next)};
    const Layout& projection = state_of(stage).projection;
    for (const Vec2 point : path.points) {
        follower.points.push_back(actor.position() + projection.to_grid(point) -
                                  projection.to_grid(path.start));
    }
    stage.control(actor.id(), std::move(follower), no_player);
}

} // namespace troupe::detail
