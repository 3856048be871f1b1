#pragma once

#include "world/lanes.hpp"
#include "world/piece.hpp"

#include <troupe/core/grid.hpp>
#include <troupe/core/hasher.hpp>
#include <troupe/world/cell.hpp>

#include <map>
#include <memory>
#include <set>
#include <span>

namespace troupe::detail {

using NameSet = std::set<std::string, std::less<>>;

/// The tile cells of a world.
class Tiles {
public:
    /// What the step needs to know about a kind without looking at its pieces.
    struct Summary {
        Tags tags;
        /// Its tags, if all it holds is one floor across its whole top. Otherwise empty.
        Tags floor;
    };

    /// What a path needs to know about a kind.
    struct Barriers {
        /// Of all its pieces but the fences on its edges.
        Tags inside;
        /// Of those fences, by `Side`.
        std::array<Tags, 4> edges{};
    };

    Tiles() : Tiles(GridDef{}) {}
    explicit Tiles(const GridDef& def);

    /// Makes every cell empty. The kinds stay unless the size of a cell changes.
    void regrid(const GridDef& def);

    const GridDef& def() const { return def_; }
    /// The cells that paths and queries speak of: the squares, unless the grid is staggered.
    const Lattice& lattice() const { return lattice_; }
    /// See `World::cell_tags`.
    Tags tags_of(Point cell) const;
    /// The cell of the lattice that a piece, found in that square, belongs to near a point.
    Point cell_of(const Piece& piece, Point square, Vec2 near) const {
        return lattice_.is_staggered() ? staggered_cell_of(piece, near) : square;
    }
    /// All that any kind's parts have, with a bit or without.
    const NameSet& names() const { return kinds_->names; }
    CellKind kind(std::span<const CellPart> parts, const FlagNames& names);
    /// Gives a name's new bit to the parts that were waiting for it. True if there were any.
    bool wake(std::string_view name, Tags bit);
    void set(Point cell, CellKind kind);
    const Grid<CellKind>& cells() const { return cells_; }
    std::span<const CellPart> parts(CellKind kind) const;
    const Summary& summary(CellKind kind) const {
        return kinds_->summaries[static_cast<std::size_t>(kind)];
    }
    const Barriers& barriers(CellKind kind) const {
        return kinds_->barriers[static_cast<std::size_t>(kind)];
    }
    /// Of every kind, whether a cell holds it or not.
    Tags tags() const { return tags_; }
    Tags slope_tags() const { return slope_tags_; }
    Tags fence_tags() const { return fence_tags_; }
    void hash(Hasher& hasher) const;

    /// The grid's whole extent, and one cell's.
    const Box& bounds() const { return bounds_; }
    Distance cell_size(int axis) const { return cell_size_[axis]; }
    /// The column or row, from the grid's corner, of a coordinate within `bounds`.
    int line_of(int axis, Unit at) const {
        const auto pixels =
            static_cast<std::uint64_t>(Distance{at} - bounds_.low[axis]) >> unit_bits;
        return static_cast<int>(pixels * reciprocal_[axis] >> reciprocal_bits);
    }
    Distance line_start(int axis, int line) const {
        return bounds_.low[axis] + line * cell_size_[axis];
    }
    const Summary& summary_at(int column, int row) const {
        return summary(cells_.from_corner(column, row));
    }

    /// Starts loading the cells at a box's top and bottom, which will be wanted soon.
    void prefetch(const Box& box) const {
        if (!has_area(box) || any(outside(lanes_of(box), lanes_of(bounds_)))) return;
        const int column = line_of(0, box.low[0]);
        __builtin_prefetch(&cells_.from_corner(column, line_of(1, box.low[1])));
        __builtin_prefetch(&cells_.from_corner(column, line_of(1, box.high[1] - 1)));
    }

    /// Calls `visit(piece, cell)` for the pieces with any of `tags` in the cells that the region
    /// overlaps, row by row.
    template <class Visit>
    void for_each_piece(const Box& region, Tags tags, Visit visit) const {
        const auto lines = lines_in(region, tags);
        if (!lines) return;
        for (int row = lines->low[1]; row <= lines->high[1]; ++row) {
            for (int column = lines->low[0]; column <= lines->high[0]; ++column) {
                visit_cell(column, row, tags, visit);
            }
        }
    }

    /// Calls `visit(piece)` for the pieces with that name in the cells that the region overlaps.
    template <class Visit>
    void for_each_named(const Box& region, std::string_view name, Visit visit) const {
        const auto lines = lines_in(region);
        if (!lines) return;
        for (int row = lines->low[1]; row <= lines->high[1]; ++row) {
            for (int column = lines->low[0]; column <= lines->high[0]; ++column) {
                const auto kind = static_cast<std::size_t>(cells_.from_corner(column, row));
                for (std::size_t i = 0; i < kinds_->parts[kind].size(); ++i) {
                    if (std::ranges::count(kinds_->parts[kind][i].names, name) == 0) continue;
                    Piece piece = kinds_->pieces[kind][i];
                    piece.box = shifted(piece.box, {line_start(0, column), line_start(1, row)});
                    if (piece.has_shape()) visit(piece);
                }
            }
        }
    }

    /// As `for_each_piece`, for the cells that a box has and gains by moving `distance`, nearest
    /// first. The visitor may lower `distance`, and the search then ends sooner.
    template <class Visit>
    void scan(const Box& box, Way way, const Distance& distance, Tags tags, Visit visit) const {
        if (!tags_.any(tags)) return;
        const auto lines = lines_in(unite(box, shifted(box, way, distance)));
        if (!lines) return;
        const int axis = way.axis;
        const int first = way.sign > 0 ? lines->low[axis] : lines->high[axis];
        for (int i = 0; i <= lines->size(axis); ++i) {
            const int line = first + way.sign * i;
            const Distance rear = way.sign * line_start(axis, way.sign > 0 ? line : line + 1);
            if (rear - way.front(box) > distance) return;
            for (int across = lines->low[1 - axis]; across <= lines->high[1 - axis]; ++across) {
                visit_cell(axis == 0 ? line : across, axis == 0 ? across : line, tags, visit);
            }
        }
    }

private:
    // Exact for every pixel count below 2^20, which `max_edge` guarantees.
    static constexpr int reciprocal_bits = 41;

    /// Each column starts with the empty kind.
    struct Kinds {
        Kinds() : summaries(1), barriers(1), pieces(1), parts(1) {}

        std::vector<Summary> summaries;
        std::vector<Barriers> barriers;
        std::vector<std::vector<Piece>> pieces; // from the cell's corner
        std::vector<std::vector<CellPart>> parts;
        std::multimap<std::uint64_t, CellKind> by_hash;
        NameSet names;
    };

    /// First and last column and row, both included.
    std::optional<Box> lines_in(const Box& region, Tags tags) const {
        if (!tags_.any(tags)) return {};
        return lines_in(region);
    }
    std::optional<Box> lines_in(const Box& region) const {
        const Box inside = intersect(region, bounds_);
        if (!has_area(inside)) return {};
        return Box{{line_of(0, inside.low[0]), line_of(1, inside.low[1])},
                   {line_of(0, inside.high[0] - 1), line_of(1, inside.high[1] - 1)}};
    }

    template <class Visit>
    void visit_cell(int column, int row, Tags tags, Visit& visit) const {
        const CellKind kind = cells_.from_corner(column, row);
        if (!summary(kind).tags.any(tags)) return;
        for (Piece piece : kinds_->pieces[static_cast<std::size_t>(kind)]) {
            if (!piece.tags.any(tags)) continue;
            piece.box = shifted(piece.box, {line_start(0, column), line_start(1, row)});
            visit(piece, def_.cells.corner() + Point{column, row});
        }
    }

    Piece piece_of(const CellPart& part, const FlagNames& names) const;
    Point staggered_cell_of(const Piece& piece, Vec2 near) const;
    void summarise(std::size_t kind);
    Kinds& own_kinds();

    GridDef def_;
    Lattice lattice_;
    Box bounds_;
    Shift cell_size_{};
    std::array<std::uint64_t, 2> reciprocal_{};
    Grid<CellKind> cells_;
    std::shared_ptr<Kinds> kinds_; // shared between copies until one changes it
    Tags tags_;
    Tags slope_tags_;
    Tags fence_tags_;
    std::uint64_t checksum_ = 0; // kept up by `set`, so that hashing a world never walks its map
};

} // namespace troupe::detail
