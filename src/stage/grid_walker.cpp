#include <troupe/stage/stage.hpp>
#include <troupe/world/paths.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {
namespace {

/// How an actor stands on its world's cells: in the middle of as many squares as its box needs, or
/// of one diamond or hexagon.
class Stance {
public:
    explicit Stance(Actor actor) : lattice_(actor.stage().world().lattice()) {
        const Rect box = actor.box();
        const auto cells = [&](double size, int tile) {
            return lattice_.is_staggered() ? 1 : std::max(rounded(std::ceil(size / tile)), 1);
        };
        const Size tile = lattice_.tile;
        footprint = {cells(box.width, tile.width), cells(box.height, tile.height)};
        if (std::max(footprint.width, footprint.height) > 64)
            throw Error("a GridWalker's box is at most 64 cells a side");
        anchor_ = box.center() - Vec2{(footprint.width - 1) * tile.width / 2.0,
                                      (footprint.height - 1) * tile.height / 2.0};
    }

    Point nearest_cell() const { return lattice_.cell_at(anchor_); }
    Vec2 move_to(Point cell) const { return lattice_.center_of(cell) - anchor_; }
    /// As near as a body can be.
    bool is_at(Point cell) const { return length(move_to(cell)) < 1.0 / 4096; }

    /// All that it covers when it stands at any of these.
    std::vector<Point> cells_under(std::span<const Point> places) const {
        std::vector<Point> cells;
        for (const Point place : places) {
            for (int y = 0; y < footprint.height; ++y) {
                for (int x = 0; x < footprint.width; ++x) cells.push_back(place + Point{x, y});
            }
        }
        return cells;
    }

    Size footprint;

private:
    const Lattice& lattice_;
    Vec2 anchor_; // what lies on the centre of its cell
};

/// The two cells that a diagonal step passes between. None for a straight one.
std::vector<Point> cells_between(const Lattice& lattice, Point from, Point to) {
    if (lattice.distance(from, to) == 1) return {};
    std::vector<Point> cells = lattice.neighbours(from);
    std::erase_if(cells, [&](Point cell) { return lattice.distance(cell, to) != 1; });
    return cells;
}

bool is_on_isometric_ground(Actor actor) {
    return actor.stage().map().layout.orientation == Orientation::isometric;
}

/// The neighbours that a way asks for, the best first.
std::vector<Point> cells_toward(Actor actor, Point from, Vec2 way, bool diagonals,
                                bool vertical_last) {
    const Lattice& lattice = actor.stage().world().lattice();
    // A step's way as the arrow keys would give it, however wide a cell is.
    const auto keys = [&](Point to) {
        const auto sign = [](double value) { return value == 0 ? 0 : std::copysign(1.0, value); };
        const Vec2 move = lattice.center_of(to) - lattice.center_of(from);
        return Vec2{sign(move.x), sign(move.y)};
    };
    const auto match = [&](Point to) { return dot(normalized(keys(to)), way); };
    std::vector<Point> cells = lattice.neighbours(from, diagonals);
    const double best = match(std::ranges::max(cells, {}, match));
    std::erase_if(cells, [&](Point to) { return match(to) < best; });
    const auto put_first = [&](auto preferred) { std::ranges::stable_partition(cells, preferred); };

    const bool diamonds = lattice.shape == CellShape::diamond || is_on_isometric_ground(actor);
    if (lattice.shape == CellShape::hexagon) {
        // Where no neighbour lies straight ahead, it zigzags along its column or row.
        put_first([&](Point to) { return to.x == from.x || to.y == from.y; });
    } else if (cells.size() > 1 && diamonds) {
        // Each key has one side of a diamond: the next one clockwise.
        std::erase_if(cells, [&](Point to) { return dot(keys(to), {-way.y, way.x}) < 0; });
    } else {
        // If a diagonal is shut, it goes along the wall.
        if (cells.size() == 1) {
            for (const Point side : cells_between(lattice, from, cells[0])) cells.push_back(side);
        }
        put_first([&](Point to) { return (keys(to).y != 0) == vertical_last; });
        put_first([&](Point to) { return match(to) == best; });
    }
    return cells;
}

/// Spreads a move over whole ticks, so that it stops on every cell and cuts no corner.
Vec2 thrust_for(Actor actor, Vec2 move, double dt) {
    const Vec3 speed = actor.stage().tuning(actor.character_id()).speed;
    if ((speed.x > 0) != (speed.y > 0))
        throw Error("a GridWalker needs a speed on both axes; give its character's as [x, y]");
    if (!(speed.x > 0)) return {};
    const double ticks = std::round(length({move.x / speed.x, move.y / speed.y}) / dt);
    return move / (std::max(ticks, 1.0) * dt);
}

} // namespace

void GridWalkerController::follow(std::vector<Point> path) {
    path_ = std::move(path);
    std::ranges::reverse(path_);
    buffered_ = {};
    // It need not go back to the cell that it is leaving, if the path goes on as this step does.
    if (path_.size() > 1 && path_.back() == from_ && path_[path_.size() - 2] == cell_)
        path_.pop_back();
}

void GridWalkerController::before_step(Actor actor, const Intent& intent, Context& ctx) {
    Stage& stage = actor.stage();
    const Stance stance(actor);
    note_presses(actor, intent);
    if (actor.state().any(state::dying | state::dead)) follow({});
    notice_arrival(actor);

    Vec2 way;
    blocked_ = false;
    const Point nearest = stance.nearest_cell();
    if (!cell_ || !(nearest == cell_ || nearest == from_ ||
                    (stepping_ && stage.reserved_by(nearest) == actor.id()))) {
        // It is new, or has been put elsewhere. It waits a tick, for others to reserve theirs too.
        cell_ = from_ = nearest;
        stepping_ = true;
        stage.reserve_cells(actor.id(), {});
        stage.reserve_cells(actor.id(), stance.cells_under({&nearest, 1}));
    } else if (!stepping_) {
        way = start_step(actor, intent.way);
    } else if (actor.sides().any() && dot(actor.moved(), stance.move_to(*cell_)) <= 0) {
        // Something has got in the way. If it cannot get back either, it goes on from where it is.
        blocked_ = true;
        stepping_ = cell_ != from_;
        cell_ = from_;
    }
    const Vec2 move = stance.is_at(*cell_) ? Vec2{} : stance.move_to(*cell_);
    if (stepping_ && cell_ != from_) {
        way = stage.world().cell_box(*cell_).corner() - stage.world().cell_box(from_).corner();
    }
    actor.drive(normalized(way));
    actor.set_thrust(thrust_for(actor, move, ctx.dt()));
}

void GridWalkerController::after_step(Actor actor, Context& /*ctx*/) { notice_arrival(actor); }

void GridWalkerController::note_presses(Actor actor, const Intent& intent) {
    const Point pressed = intent.pressed_way;
    if (pressed.y != 0) vertical_last_ = true;
    if (pressed.x != 0) vertical_last_ = false;
    if (pressed != Point{}) {
        // A tap may be over within its tick. On isometric ground, the way's axes are not the keys'.
        const auto part = [](double held, int tap) {
            return held * tap > 0 || tap == 0 ? held : tap;
        };
        buffered_ = {part(intent.way.x, pressed.x), part(intent.way.y, pressed.y)};
        if (intent.way != Vec2{} && is_on_isometric_ground(actor)) buffered_ = intent.way;
    }
    if (buffered_ != Vec2{} || intent.way != Vec2{}) path_.clear();
}

void GridWalkerController::notice_arrival(Actor actor) {
    if (!stepping_) return;
    const Stance stance(actor);
    if (!stance.is_at(*cell_)) return;
    stepping_ = false;
    from_ = *cell_;
    actor.stage().reserve_cells(actor.id(), stance.cells_under({&from_, 1}));
    drop_walked_cells();
}

// Gives the way that it presses in, if it is blocked.
Vec2 GridWalkerController::start_step(Actor actor, Vec2 held) {
    const Lattice& lattice = actor.stage().world().lattice();
    std::vector<Point> choices = next_on_path(lattice);
    for (const Vec2 way : {std::exchange(buffered_, {}), held}) {
        if (way == Vec2{}) continue;
        for (const Point cell :
             cells_toward(actor, *cell_, way, settings.diagonals, vertical_last_))
            choices.push_back(cell);
    }
    if (choices.empty() || step_to_any(actor, choices)) return {};
    blocked_ = true;
    return lattice.center_of(choices.front()) - lattice.center_of(*cell_);
}

bool GridWalkerController::step_to_any(Actor actor, std::span<const Point> choices) {
    Stage& stage = actor.stage();
    const Stance stance(actor);
    // Bodies are left to `fits`, which knows that its own is not in its way.
    const PathRules rules{.blocked = actor.solid(),
                          .bodies = false,
                          .diagonals = settings.diagonals,
                          .footprint = stance.footprint};
    const std::vector<Point> open = open_neighbours(stage.world(), *cell_, rules);
    const auto fits = [&](Point cell) { return actor.fits(stance.move_to(cell)); };
    for (const Point to : choices) {
        if (std::ranges::count(open, to) == 0) continue;
        std::vector<Point> places = cells_between(stage.world().lattice(), *cell_, to);
        places.push_back(to);
        if (!std::ranges::all_of(places, fits)) continue;
        places.push_back(*cell_);
        std::vector<Point> cells = stance.cells_under(places);
        // One that was put on another's cell must still be able to leave it.
        if (stage.reserved_by(*cell_) != actor.id()) cells = stance.cells_under({&to, 1});
        if (!stage.reserve_cells(actor.id(), cells)) continue;
        from_ = *std::exchange(cell_, to);
        stepping_ = true;
        return true;
    }
    return false;
}

std::vector<Point> GridWalkerController::next_on_path(const Lattice& lattice) {
    drop_walked_cells();
    if (path_.empty()) return {};
    const Point next = path_.back();
    if (std::ranges::count(lattice.neighbours(*cell_, true), next) == 0) {
        path_.clear();
        return {};
    }
    std::vector<Point> cells = cells_between(lattice, *cell_, next);
    if (cells.empty() || settings.diagonals) cells.insert(cells.begin(), next);
    return cells;
}

void GridWalkerController::drop_walked_cells() {
    while (!path_.empty() && path_.back() == cell_) path_.pop_back();
}

} // namespace troupe
