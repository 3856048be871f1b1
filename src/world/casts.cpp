// Ray and box casts. A box is cast as its top left corner, against shapes grown by its size.
#include <troupe/world/world.hpp>

#include "world/checks.hpp"
#include "world/queries.hpp"

#include <tuple>

namespace troupe {

using namespace detail;

namespace {

/// The stretch of a move that lies inside a convex shape, cut down side by side.
struct Passage {
    double enter = -std::numeric_limits<double>::infinity();
    double leave = 1;
    Vec2 normal;

    /// `depth` is how far behind that side the move begins.
    void clip(Vec2 side_normal, double depth, Vec2 move, bool edge_counts) {
        const double outward = dot(move, side_normal);
        if (outward > 0) {
            leave = std::min(leave, depth / outward);
        } else if (outward < 0 && depth / outward > enter) {
            enter = depth / outward;
            normal = side_normal;
        } else if (outward == 0 && (depth < 0 || (depth == 0 && !edge_counts))) {
            leave = -1;
        }
    }
    bool found() const { return std::max(enter, 0.0) < leave; }
    /// For a shape with no inside, which the move is in for only a moment.
    bool crosses() const { return enter >= 0 && enter <= leave && enter < 1; }
};

class Cast {
public:
    Cast(Rect box, Vec2 move, const char* call)
        : start_(checked_region(box, call)), box_(box), move_(move), call_(call) {
        checked_region(box.moved(move), call);
    }

    std::optional<Hit> run(const State& s, Tags tags, BodyId ignore) {
        cells(s.tiles, tags);
        Box region = swept(0, limit());
        for_each_matching(
            s, region, tags,
            [&](const Box& bounds) {
                const Passage through = passage({grown(bounds, {1, 1}), {}});
                return through.found() && through.enter <= limit();
            },
            [&](Slot slot) {
                if (s.id(slot) == ignore) return;
                const Piece piece{s.box(slot), s.filter(slot).tags, 0, 0,
                                  s.status[slot].is(one_way)};
                const double before = limit();
                offer(piece, s.id(slot), {});
                if (limit() < before) region = swept(0, limit());
            },
            &start_.low);
        if (best_ && best_->cell)
            best_->cell = s.tiles.cell_of(best_piece_, *best_->cell, best_->at + box_.size() / 2);
        return best_;
    }

    bool meets_a_cell(const State& s, Tags tags) {
        cells(s.tiles, tags);
        return best_.has_value();
    }

private:
    double limit() const { return best_ ? best_->fraction : 1; }

    Box swept(double from, double to) const {
        const auto at = [&](double part) {
            return checked_region(box_.moved(move_ * part), call_);
        };
        return grown(unite(at(from), at(to)), {2, 2});
    }

    // In stretches of a few cells, so that a long diagonal looks only along its line.
    void cells(const Tiles& tiles, Tags tags) {
        const Passage inside = passage({grown(tiles.bounds(), {1, 1}), {}});
        if (!inside.found() || !tiles.tags().any(tags)) return;
        const double stride = to_pixels(std::max(
            {2 * tiles.cell_size(0), 2 * tiles.cell_size(1), start_.size(0), start_.size(1)}));
        const double step = stride / std::max({std::abs(move_.x), std::abs(move_.y), stride});
        for (double from = std::max(inside.enter, 0.0); from <= std::min(inside.leave, limit());) {
            const double to = from + step;
            tiles.for_each_piece(swept(from, std::min(to, 1.0)), tags,
                                 [&](const Piece& piece, Point cell) { offer(piece, {}, cell); });
            from = to;
        }
    }

    // A ray along a seam belongs to the shape below or to the right, as a point does.
    Passage passage(const Piece& piece) const {
        const Rect shape = piece.box.rect();
        Passage through;
        through.clip({0, -1}, box_.bottom() - shape.y, move_, box_.height == 0);
        through.clip({-1, 0}, box_.right() - shape.x, move_, box_.width == 0);
        through.clip({1, 0}, shape.right() - box_.x, move_, false);
        through.clip({0, 1}, shape.bottom() - box_.y, move_, false);
        if (piece.sloped()) {
            const Vec2 corner{piece.uphill > 0 ? box_.right() : box_.x, box_.bottom()};
            const Vec2 normal = piece.normal();
            through.clip(normal, dot(top_of(piece).first - corner, normal), move_, false);
        }
        return through;
    }

    void offer(const Piece& piece, BodyId body, std::optional<Point> cell) {
        Passage through = passage(piece);
        const int axis = piece.thin_axis();
        if (piece.fence && (axis == 0 ? box_.width : box_.height) == 0) {
            if (!through.crosses()) return;
            // Also at its ends, where it may join another.
            through.normal = Way{axis, (axis == 0 ? move_.x : move_.y) > 0 ? -1 : 1}.vector();
        } else if (!through.found()) {
            return;
        }
        const bool began_inside = through.enter < 0;
        if (piece.one_way && (began_inside || through.normal.y >= 0)) return;
        const double fraction = began_inside ? 0 : through.enter;
        if (best_ && rank(fraction, body, cell) >= rank(best_->fraction, best_->body, best_->cell))
            return;
        Hit& hit = best_.emplace(Hit{body,
                                     {},
                                     piece.tags,
                                     fraction,
                                     box_.corner() + move_ * fraction,
                                     began_inside ? Vec2{} : through.normal});
        hit.cell = cell;
        best_piece_ = piece;
    }

    // Of things hit together: cells first, row by row, then bodies in slot order.
    static std::tuple<double, bool, std::uint32_t, int, int> rank(double fraction, BodyId body,
                                                                  std::optional<Point> cell) {
        const Point at = cell.value_or(Point{});
        return {fraction, !cell, body.slot, at.y, at.x};
    }

    Box start_;
    Rect box_;
    Vec2 move_;
    const char* call_;
    std::optional<Hit> best_;
    Piece best_piece_;
};

} // namespace

std::optional<Hit> World::cast_ray(Vec2 from, Vec2 to, Tags tags, BodyId ignore) const {
    return Cast({from.x, from.y, 0, 0}, to - from, "cast_ray")
        .run(state_of(*bodies_), tags, ignore);
}

bool World::line_of_sight(Vec2 from, Vec2 to, Tags tags) const {
    // A sliver, not a ray, so that it cannot slip between two cells that touch at their corners.
    constexpr double side = 1.0 / 1024;
    return !Cast({from.x, from.y, side, side}, to - from, "line_of_sight")
                .meets_a_cell(state_of(*bodies_), tags);
}

std::optional<Hit> World::cast_box(Rect box, Vec2 move, Tags tags, BodyId ignore) const {
    return Cast(box, move, "cast_box").run(state_of(*bodies_), tags, ignore);
}

} // namespace troupe
