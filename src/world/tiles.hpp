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

        Summary operator+(const Summary& other) const {
            return {tags | other.tags, floor & other.floor};
        }
    };

    /// The cells under a box.
    struct Block {
        Box lines = nowhere; // unless the grid holds them all
        // Where the first and last rows begin, if one chunk holds them all.
        const CellKind* corner = nullptr;
        const CellKind* last_row = nullptr;

        [[gnu::always_inline]] void prefetch() const {
            __builtin_prefetch(corner);
            __builtin_prefetch(last_row);
        }
    };
    struct BlockSummary {
        Tags above; // in all rows but the last
        Summary last;
    };

    /// How to hold on to a piece that a visitor was shown.
    using Held = std::optional<Piece>;
    static Held hold(const Piece& piece) { return piece; }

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
    bool has_surfaces() const { return kinds_->has_surfaces; }
    CellKind kind(std::span<const CellPart> parts, const FlagNames& names);
    /// Gives a name's new bit to the parts that were waiting for it. True if there were any.
    bool wake(std::string_view name, Tags bit);
    void set(Point cell, CellKind kind);
    /// In place of none. They must span the grid, and be of its kinds.
    void fill(const Grid<CellKind>& cells);
    const Grid<CellKind>& cells() const { return cells_; }
    std::span<const CellPart> parts(CellKind kind) const;
    const Summary& summary(CellKind kind) const {
        return kinds_->summaries[static_cast<std::size_t>(kind)];
    }
    /// From the cell's corner. It has tags only if it is all that the kind holds, and is as wide.
    const Piece& ground(CellKind kind) const {
        return kinds_->grounds[static_cast<std::size_t>(kind)];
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
    /// The first and last column and row, from the grid's corner, of a box with area in `bounds`.
    Box lines_of(const Box& box) const {
        // Exact: `max_edge` keeps a count of pixels below 2^20, so a float errs by under half a
        // pixel.
        const auto units =
            wrapping_difference(lanes_of(box) + high_lanes, low_twice(lanes_of(bounds_)));
        const auto pixels = std::bit_cast<Lanes>(std::bit_cast<UnsignedLanes>(units) >> unit_bits);
        return box_of(__builtin_convertvector(
            (__builtin_convertvector(pixels, Ratios) + 0.5F) * cells_per_pixel_, Lanes));
    }
    /// Of a cell within the grid.
    Box box_of_cell(Point cell) const {
        const auto [column, row] = cell - def_.cells.corner();
        return {{saturated(line_start(0, column)), saturated(line_start(1, row))},
                {saturated(line_start(0, column + 1)), saturated(line_start(1, row + 1))}};
    }
    Distance line_start(int axis, int line) const {
        return bounds_.low[axis] + line * cell_size_[axis];
    }
    /// A box from a cell's corner, in the world.
    Box in_cell(const Box& box, int column, int row) const {
        const auto x = static_cast<Unit>(line_start(0, column));
        const auto y = static_cast<Unit>(line_start(1, row));
        return box_of(lanes_of(box) + Lanes{x, y, x, y});
    }
    Distance bottom_of(Point cell) const { return line_start(1, cell.y - def_.cells.y + 1); }
    /// For a box that has area.
    [[gnu::always_inline]] Block block_under(const Box& box) const {
        if (!contains(bounds_, box)) [[unlikely]]
            return {};
        const Box lines = lines_of(box);
        const CellKind* corner = &cells_.from_corner(lines.low[0], lines.low[1]);
        if (!any((lanes_of(lines) ^ swapped(lanes_of(lines))) > chunk_side - 1)) [[likely]]
            return {lines, corner, corner + lines.size(1) * chunk_side};
        __builtin_prefetch(corner);
        __builtin_prefetch(&cells_.from_corner(lines.high[0], lines.low[1]));
        __builtin_prefetch(&cells_.from_corner(lines.low[0], lines.high[1]));
        __builtin_prefetch(&cells_.from_corner(lines.high[0], lines.high[1]));
        return {lines};
    }

    [[gnu::always_inline]] BlockSummary summary_of(const Block& block) const {
        if (block.corner == nullptr) [[unlikely]]
            return summary_across_chunks(block.lines);
        return summarise_block(block.lines, [&](std::ptrdiff_t x, std::ptrdiff_t y) {
            return block.corner[y * chunk_side + x];
        });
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
                    piece.box = in_cell(piece.box, column, row);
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
    static constexpr int chunk_side = Grid<CellKind>::side;
    using Ratios [[gnu::vector_size(16)]] = float;

    /// Each column starts with the empty kind.
    struct Kinds {
        Kinds() : summaries(1), grounds(1), barriers(1), pieces(1), parts(1) {}

        std::vector<Summary> summaries;
        std::vector<Piece> grounds;
        std::vector<Barriers> barriers;
        std::vector<std::vector<Piece>> pieces; // from the cell's corner
        std::vector<std::vector<CellPart>> parts;
        std::multimap<std::uint64_t, CellKind> by_hash;
        NameSet names;
        bool has_surfaces = false;
    };

    /// First and last column and row, both included.
    [[gnu::always_inline]] std::optional<Box> lines_in(const Box& region, Tags tags) const {
        if (!tags_.any(tags)) return {};
        return lines_in(region);
    }
    [[gnu::always_inline]] std::optional<Box> lines_in(const Box& region) const {
        const Box inside = intersect(region, bounds_);
        if (!has_area(inside)) return {};
        return lines_of(inside);
    }

    template <class Visit>
    void visit_cell(int column, int row, Tags tags, Visit& visit) const {
        const CellKind kind = cells_.from_corner(column, row);
        if (!summary(kind).tags.any(tags)) return;
        for (Piece piece : kinds_->pieces[static_cast<std::size_t>(kind)]) {
            if (!piece.tags.any(tags)) continue;
            piece.box = in_cell(piece.box, column, row);
            visit(piece, def_.cells.corner() + Point{column, row});
        }
    }

    template <class KindAt>
    [[gnu::always_inline]] BlockSummary summarise_block(const Box& lines, KindAt kind_at) const {
        const auto right = static_cast<std::ptrdiff_t>(lines.size(0));
        const auto bottom = static_cast<std::ptrdiff_t>(lines.size(1));
        // The ends apart from the middle: one column or two then take the same path.
        const auto sum_of = [&](std::ptrdiff_t y) {
            Summary sum = summary(kind_at(0, y)) + summary(kind_at(right, y));
            for (std::ptrdiff_t x = 1; x < right; ++x) [[unlikely]]
                sum = sum + summary(kind_at(x, y));
            return sum;
        };
        Tags above = sum_of(0).tags & (bottom > 0 ? Tags::all() : Tags{});
        for (std::ptrdiff_t y = 1; y < bottom; ++y) above |= sum_of(y).tags;
        return {above, sum_of(bottom)};
    }
    BlockSummary summary_across_chunks(Box lines) const;

    Piece piece_of(const CellPart& part, const FlagNames& names) const;
    Point staggered_cell_of(const Piece& piece, Vec2 near) const;
    void summarise(std::size_t kind);
    Kinds& own_kinds();

    GridDef def_;
    Lattice lattice_;
    Box bounds_;
    Shift cell_size_{};
    Ratios cells_per_pixel_{};
    Grid<CellKind> cells_;
    std::shared_ptr<Kinds> kinds_; // shared between copies until one changes it
    Tags tags_;
    Tags slope_tags_;
    Tags fence_tags_;
    std::uint64_t checksum_ = 0; // kept up by `set`, so that hashing a world never walks its map
};

} // namespace troupe::detail
