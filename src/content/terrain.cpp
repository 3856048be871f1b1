// A stroke settles the places that it paints. A cell whose marks then match no tile takes the
// nearest tile that keeps the settled places, and what that changes is settled in its turn. So a
// stroke spreads only as far as its transitions need. Where no tile keeps them all, a settled place
// can change again, but only toward the stroke's own terrain, so the spreading ends.
#include "content/terrain.hpp"

#include "content/levels.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>
#include <troupe/core/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>

namespace troupe::detail {
namespace {

using Marked = TerrainSet::Marked;

Point side_of(int place) { return place_sides[static_cast<std::size_t>(place)]; }

int place_of(Point side) {
    const auto place = static_cast<int>(std::ranges::find(place_sides, side) - place_sides.begin());
    if (place == 8) {
        throw Error(fmt::format("{},{} is not a side of a cell: each part must be -1, 0 or 1",
                                side.x, side.y));
    }
    return place;
}

TerrainMarks only(int place) { return TerrainMarks{255} << 8 * place; }
TerrainMarks everywhere(std::size_t terrain) { return terrain * TerrainMarks{0x0101010101010101}; }

// Staggered cells are diamonds, whose top edge is the one at the upper right.
Point stepped(const Layout& layout, Point cell, Point step) {
    if (layout.has_square_cells()) return cell + step;
    const Point halves{step.x - step.y, step.x + step.y};
    const auto along = [&](int at, int by, int from_line, int to_line) {
        return (2 * at + by + (layout.is_shifted(from_line) ? 1 : 0) -
                (layout.is_shifted(to_line) ? 1 : 0)) /
               2;
    };
    const Point line = cell + halves;
    return layout.stagger_x ? Point{line.x, along(cell.y, halves.y, cell.x, line.x)}
                            : Point{along(cell.x, halves.x, cell.y, line.y), line.y};
}

TerrainMarks marks_in(const TerrainSet& set, TileRef tile) {
    const auto found = std::ranges::lower_bound(set.tiles, tile.index(), {}, &Marked::tile);
    if (found == set.tiles.end() || found->tile != tile.index()) return 0;
    return flipped_marks(found->marks, tile.flip());
}

const TerrainSet* set_holding(const Map& map, TileRef tile) {
    const int tileset = map.tile(tile).tileset;
    if (tileset < 0) return nullptr;
    for (const TerrainSet& set : map.tilesets[static_cast<std::size_t>(tileset)].terrain_sets) {
        if (marks_in(set, tile) != 0) return &set;
    }
    return nullptr;
}

struct Brush {
    const TerrainSet* set = nullptr;
    std::size_t terrain = 0;
};

bool is_named(const TerrainSet& set, std::size_t terrain, std::string_view name) {
    const std::string& own = set.terrains[terrain].name;
    return name == own ||
           (name.size() == set.name.size() + 1 + own.size() && name == set.name + "/" + own);
}

// Among namesakes, the one in the set of the tile that is painted over.
Brush find_brush(const Map& map, std::string_view name, TileRef under) {
    if (name.empty()) return {set_holding(map, under), 0};
    Brush first;
    for (const Tileset& tileset : map.tilesets) {
        for (const TerrainSet& set : tileset.terrain_sets) {
            for (std::size_t i = 1; i < set.terrains.size(); ++i) {
                if (!is_named(set, i, name)) continue;
                if (marks_in(set, under) != 0) return {&set, i};
                if (first.set == nullptr) first = {&set, i};
            }
        }
    }
    if (first.set != nullptr) return first;
    std::vector<std::string> known;
    for (const Tileset& tileset : map.tilesets) {
        for (const TerrainSet& set : tileset.terrain_sets) {
            for (std::size_t i = 1; i < set.terrains.size(); ++i)
                known.push_back(set.terrains[i].name);
        }
    }
    throw Error(
        fmt::format("{}: no terrain {}{}", label_of(map), quote(name), suggest(name, known)));
}

class Stroke {
public:
    Stroke(Brush brush, const Layout& layout, const Grid<TileRef>& cells, Area bounds, Point origin)
        : set_(*brush.set), terrain_(brush.terrain), layout_(layout), cells_(cells),
          bounds_(bounds), origin_(origin) {
        // A border that no tile can end would otherwise be followed across the map.
        for (std::size_t other = 0; other < set_.terrains.size(); ++other) {
            const auto steps = static_cast<int>(distance(terrain_, other));
            if (steps != TerrainSet::unreachable) reach_ = std::clamp(steps + 1, reach_, 8);
        }
    }

    std::vector<TileEdit> paint(TerrainMarks places) {
        Cell& first = cell({});
        const TerrainMarks wanted = (first.marks & ~places) | (everywhere(terrain_) & places);
        take({}, nearest(wanted, places).marks, places);
        // Fitting one cell can add others.
        for (; !waiting_.empty(); waiting_.pop_front()) fit(waiting_.front());

        std::vector<TileEdit> edits;
        for (const auto& [key, each] : seen_) {
            if (each.marks != marks_in(set_, cells_.at(each.at)))
                edits.push_back({each.at, pick(each.marks, each.at)});
        }
        return edits;
    }

private:
    struct Cell {
        Point at{};
        TerrainMarks marks = 0;   // of the tile that it will have
        TerrainMarks settled = 0; // a mask of the places that this stroke has decided
        TerrainMarks decided = 0; // the terrains there
    };
    struct Fit {
        TerrainMarks marks = 0;
        std::int64_t cost = INT64_MAX;
        bool has_transitions = true;
    };

    // Cells go by their steps from the origin, in which every kind of grid is square.
    Cell& cell(Point step) {
        const Point at = stepped(layout_, origin_, step);
        return seen_.try_emplace({step.y, step.x}, Cell{at, marks_in(set_, cells_.at(at))})
            .first->second;
    }

    std::int64_t distance(std::size_t from, std::size_t to) const {
        return set_.distances[from * set_.terrains.size() + to];
    }
    bool widens(std::size_t from, std::size_t to) const {
        return std::pair(distance(terrain_, to), to) < std::pair(distance(terrain_, from), from);
    }

    Fit fit_of(TerrainMarks marks, TerrainMarks wanted, TerrainMarks settled) const {
        Fit fit{marks, 0};
        for (int place = 0; place < 8; ++place) {
            const std::size_t from = mark_at(wanted, place);
            const std::size_t to = mark_at(marks, place);
            if (from == to) continue;
            const std::int64_t steps = distance(from, to);
            fit.has_transitions = fit.has_transitions && steps != TerrainSet::unreachable;
            if ((settled & only(place)) != 0) {
                fit.cost += steps << (widens(from, to) ? 16 : 32);
            } else { // of two changes as small, widening spares what was painted before
                fit.cost += 16 * steps - (widens(from, to) ? 1 : 0);
            }
        }
        return fit;
    }

    Fit nearest(TerrainMarks wanted, TerrainMarks settled) const {
        if (wanted == 0 || std::ranges::binary_search(set_.choices, wanted, {}, &Marked::marks))
            return {wanted, 0};
        Fit best;
        const auto consider = [&](TerrainMarks marks) {
            const Fit fit = fit_of(marks, wanted, settled);
            if (fit.cost < best.cost) best = fit;
        };
        for (const Marked& choice : set_.choices) consider(choice.marks);
        consider(0);
        return best;
    }

    void fit(Point step) {
        const Cell& each = cell(step);
        const TerrainMarks wanted = (each.marks & ~each.settled) | each.decided;
        if (wanted == each.marks) return;
        const Fit best = nearest(wanted, each.settled);
        // Where no tile leads from one terrain to the other, they meet at a hard edge.
        if (!best.has_transitions) return;
        TerrainMarks changed = 0;
        for (int place = 0; place < 8; ++place) {
            const std::size_t from = mark_at(wanted, place);
            const std::size_t to = mark_at(best.marks, place);
            if ((each.settled & only(place)) == 0 ? from != to : widens(from, to))
                changed |= only(place);
        }
        take(step, best.marks, changed);
    }

    // Gives a cell its marks, and settles those places in every cell that shares them.
    void take(Point step, TerrainMarks marks, TerrainMarks places) {
        cell(step).marks = marks;
        for (int place = 0; place < 8; ++place) {
            if ((places & only(place)) == 0) continue;
            const Point side = side_of(place);
            for (const Point by : {Point{}, Point{side.x, 0}, Point{0, side.y}, side})
                settle(step + by, place_of(side - by - by), mark_at(marks, place));
        }
    }

    void settle(Point step, int place, std::size_t terrain) {
        if (std::max(std::abs(step.x), std::abs(step.y)) > reach_) return;
        Cell& each = cell(step);
        if (!bounds_.contains(each.at)) return;
        if ((each.settled & only(place)) != 0 && !widens(mark_at(each.decided, place), terrain))
            return;
        each.settled |= only(place);
        each.decided = (each.decided & ~only(place)) | (everywhere(terrain) & only(place));
        waiting_.push_back(step);
    }

    // By the cell alone, so that it does not matter what was painted before.
    TileRef pick(TerrainMarks marks, Point at) const {
        const auto alike = std::ranges::equal_range(set_.choices, marks, {}, &Marked::marks);
        if (alike.empty()) return {};
        double total = 0;
        for (const Marked& choice : alike) total += choice.weight;
        double left = Random(Hasher().add(at, marks).value()).real() * total;
        auto choice = alike.begin();
        for (; choice + 1 != alike.end() && left >= choice->weight; ++choice)
            left -= choice->weight;
        return TileRef(choice->tile, choice->flip);
    }

    const TerrainSet& set_;
    std::size_t terrain_;
    const Layout& layout_;
    const Grid<TileRef>& cells_;
    Area bounds_;
    Point origin_;
    int reach_ = 1; // in cells
    std::map<std::pair<int, int>, Cell> seen_;
    std::deque<Point> waiting_;
};

} // namespace

TerrainMarks flipped_marks(TerrainMarks marks, Flip flip) {
    if (flip == Flip{}) return marks;
    TerrainMarks result = 0;
    for (int place = 0; place < 8; ++place) {
        Point side = side_of(place);
        if (flip.diagonal) side = {side.y, side.x};
        const int to = place_of({flip.x ? -side.x : side.x, flip.y ? -side.y : side.y});
        result |= everywhere(mark_at(marks, place)) & only(to);
    }
    return result;
}

std::vector<TileEdit> paint_terrain(const Map& map, const Layout& layout,
                                    const Grid<TileRef>& cells, Area bounds, Point cell,
                                    std::string_view name, Point side) {
    const TerrainMarks chosen = side == Point{} ? ~TerrainMarks{} : only(place_of(side));
    const Brush brush = find_brush(map, name, cells.at(cell));
    if (brush.set == nullptr) return {};
    const TerrainMarks places = brush.set->terrains[brush.terrain].places;
    if (places == 0)
        throw Error("the terrain " + quote(name) + " is on no tile that may be painted");
    if ((places & chosen) == 0) {
        throw Error(
            fmt::format("the terrain set {} has {} only at {}, and the side {},{} is not one",
                        quote(brush.set->name), name.empty() ? "terrains" : quote(name),
                        places == edge_places ? "edges" : "corners", side.x, side.y));
    }
    return Stroke(brush, layout, cells, bounds, cell).paint(places & chosen);
}

std::string_view terrain_of(const Map& map, TileRef tile, Point side) {
    const int asked = side == Point{} ? -1 : place_of(side);
    const TerrainSet* set = set_holding(map, tile);
    if (set == nullptr) return {};
    const TerrainMarks marks = marks_in(*set, tile);
    if (asked >= 0) return set->terrains[mark_at(marks, asked)].name;
    std::array<int, 256> counts{};
    for (int place = 0; place < 8; ++place) ++counts[mark_at(marks, place)];
    counts[0] = 0;
    return set
        ->terrains[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())]
        .name;
}

} // namespace troupe::detail
