#include "world/tiles.hpp"

#include "world/checks.hpp"

namespace troupe::detail {
namespace {

void check_staggered(const Lattice& lattice, const std::optional<Area>& walkable) {
    if (lattice.tile.empty() || std::max(lattice.tile.width, lattice.tile.height) > 16384 ||
        lattice.hex_side < 0 || lattice.hex_side > 16384) {
        refuse("set_grid", "a lattice's tile must be from 1 to 16,384 px a side");
    }
    checked_position(lattice.origin, "set_grid");
    if (!walkable)
        refuse("set_grid", "a staggered grid needs `walkable`, to say which cells it has");
}

GridDef checked(const GridDef& def) {
    if (def.lattice.is_staggered()) check_staggered(def.lattice, def.walkable);
    if (def.tile.empty() || std::max(def.tile.width, def.tile.height) > 16384) {
        refuse("set_grid", "a tile must be from 1 to 16,384 px a side");
    }
    if (def.cells.width < 0 || def.cells.height < 0 || def.cells.size().area() > max_grid_cells) {
        refuse("set_grid", "a grid must have from 0 to 2^30 cells");
    }
    return def;
}

Box bounds_of(const GridDef& def) {
    const Vec2 tile = to_vec(def.tile);
    const Rect cells = to_rect(def.cells);
    return checked_box({},
                       {def.origin.x + cells.x * tile.x, def.origin.y + cells.y * tile.y,
                        cells.width * tile.x, cells.height * tile.y},
                       "set_grid");
}

std::uint64_t hash_of(std::span<const CellPart> parts) {
    Hasher hasher;
    for (const CellPart& part : parts) {
        const Slope slope = part.slope.value_or(Slope{-1, -1});
        hasher.add(part.tags, part.box.value_or(Rect{-1}), slope.left, slope.right, part.one_way,
                   part.names);
        if (part.surface != CellSurface{}) hasher.add(part.surface.conveyor, part.surface.friction);
    }
    return hasher.value();
}

std::uint64_t hash_of(Point cell, CellKind kind) {
    return kind == CellKind{} ? 0 : Hasher().add(cell, kind).value();
}

/// The side of its cell that a fence lies on, as an index.
std::optional<std::size_t> edge_of(const Piece& piece, Shift cell_size) {
    const int axis = piece.thin_axis();
    const Unit at = piece.box.low[axis];
    if (!piece.fence || (at != 0 && at != cell_size[axis])) return {};
    return 2 * axis + (at == 0 ? 0 : 1);
}

} // namespace

Tiles::Tiles(const GridDef& def)
    : def_(checked(def)), lattice_(def.lattice.is_staggered() ? def.lattice : def.squares()),
      bounds_(bounds_of(def)),
      cell_size_{Distance{def.tile.width} * pixel, Distance{def.tile.height} * pixel},
      cells_(def.cells), kinds_(std::make_shared<Kinds>()) {
    const auto width = static_cast<float>(def.tile.width);
    const auto height = static_cast<float>(def.tile.height);
    cells_per_pixel_ = 1.0F / Ratios{width, height, width, height};
}

void Tiles::regrid(const GridDef& def) {
    Tiles next(def);
    if (def.tile == def_.tile) {
        next.kinds_ = kinds_;
        next.tags_ = tags_;
        next.slope_tags_ = slope_tags_;
        next.fence_tags_ = fence_tags_;
        for (const auto& [key, kind] : kinds_->by_hash)
            next.checksum_ += scramble(key + static_cast<std::size_t>(kind));
    }
    *this = std::move(next);
}

Piece Tiles::piece_of(const CellPart& part, const FlagNames& names) const {
    const Box cell{{}, {saturated(cell_size_[0]), saturated(cell_size_[1])}};
    Piece piece{.box = part.box ? checked_region(*part.box, "cell_kind") : cell,
                .tags = part.tags,
                .one_way = part.one_way};
    if (!contains(cell, piece.box)) refuse("cell_kind", "a part's box must lie inside its cell");
    checked_speed(part.surface.conveyor, "cell_kind");
    if (!(part.surface.friction >= 0 && part.surface.friction <= 1))
        refuse("cell_kind", "a surface's friction must be from 0 to 1");
    for (const std::string& name : part.names) piece.tags |= Tags{names.find(name)};
    if (!part.slope) {
        piece.fence = (piece.box.size(0) == 0) != (piece.box.size(1) == 0);
        return piece;
    }

    const auto [left, right] = *part.slope;
    const double room = to_pixels(piece.box.size(1));
    if (!(left >= 0 && left <= room && right >= 0 && right <= room)) {
        refuse("cell_kind", "a slope's heights must be from 0 to the height of its cell");
    }
    const Distance rise = to_units(right) - to_units(left);
    if (std::abs(rise) > piece.box.size(0)) refuse("cell_kind", "a slope is at most 45 degrees");
    piece.box.low[1] = saturated(piece.box.high[1] - to_units(std::max(left, right)));
    piece.drop = saturated(std::abs(rise));
    if (rise != 0) piece.uphill = rise > 0 ? 1 : -1;
    return piece;
}

CellKind Tiles::kind(std::span<const CellPart> parts, const FlagNames& names) {
    if (parts.empty()) return {};
    const std::uint64_t key = hash_of(parts);
    for (auto [at, end] = kinds_->by_hash.equal_range(key); at != end; ++at) {
        if (std::ranges::equal(parts, this->parts(at->second))) return at->second;
    }
    const std::size_t index = kinds_->parts.size();
    if (index > std::numeric_limits<std::uint16_t>::max()) {
        refuse("cell_kind", "a grid has room for 65,535 kinds of cell");
    }
    std::vector<CellPart> kept(parts.begin(), parts.end());
    std::vector<Piece> pieces;
    for (const CellPart& part : parts) pieces.push_back(piece_of(part, names));
    Kinds& kinds = own_kinds();
    for (const CellPart& part : kept) {
        kinds.names.insert(part.names.begin(), part.names.end());
        kinds.has_surfaces = kinds.has_surfaces || part.surface != CellSurface{};
    }
    kinds.parts.push_back(std::move(kept));
    kinds.pieces.push_back(std::move(pieces));
    kinds.summaries.emplace_back();
    kinds.grounds.emplace_back();
    kinds.barriers.emplace_back();
    kinds.by_hash.emplace(key, static_cast<CellKind>(index));
    checksum_ += scramble(key + index);
    summarise(index);
    return static_cast<CellKind>(index);
}

bool Tiles::wake(std::string_view name, Tags bit) {
    bool any = false;
    for (std::size_t kind = 0; kind < kinds_->parts.size(); ++kind) {
        for (std::size_t i = 0; i < kinds_->parts[kind].size(); ++i) {
            if (std::ranges::count(kinds_->parts[kind][i].names, name) == 0) continue;
            own_kinds().pieces[kind][i].tags |= bit;
            summarise(kind);
            any = true;
        }
    }
    return any;
}

void Tiles::summarise(std::size_t kind) {
    Summary summary;
    Piece ground;
    Barriers barriers;
    int tagged = 0;
    for (Piece& piece : kinds_->pieces[kind]) {
        if (!piece.has_shape()) piece.tags = {};
        if (!piece.tags) continue;
        ground = ++tagged == 1 && piece.box.size(0) == cell_size_[0] ? piece : Piece{};
        summary.tags |= piece.tags;
        if (piece.sloped()) slope_tags_ |= piece.tags;
        if (piece.fence) fence_tags_ |= piece.tags;
        const auto edge = edge_of(piece, cell_size_);
        (edge ? barriers.edges.at(*edge) : barriers.inside) |= piece.tags;
    }
    if (ground.box.low[1] == 0 && !ground.sloped()) summary.floor = ground.tags;
    kinds_->grounds[kind] = ground;
    kinds_->barriers[kind] = barriers;
    kinds_->summaries[kind] = summary;
    tags_ |= summary.tags;
}

Tiles::Kinds& Tiles::own_kinds() {
    if (kinds_.use_count() > 1) kinds_ = std::make_shared<Kinds>(*kinds_);
    return *kinds_;
}

std::span<const CellPart> Tiles::parts(CellKind kind) const {
    const auto index = static_cast<std::size_t>(kind);
    if (index >= kinds_->parts.size()) refuse("World", "that cell kind is not of this grid");
    return kinds_->parts[index];
}

void Tiles::set(Point cell, CellKind kind) {
    if (!def_.cells.contains(cell))
        refuse("set_cell", "the cell is outside the grid; see set_grid");
    parts(kind);
    checksum_ += hash_of(cell, kind) - hash_of(cell, cells_.at(cell));
    cells_.set(cell, kind);
}

void Tiles::fill(const Grid<CellKind>& cells) {
    cells_ = cells;
    cells_.for_each([&](Point cell, CellKind kind) { checksum_ += hash_of(cell, kind); });
}

[[gnu::noinline]] Tiles::BlockSummary Tiles::summary_across_chunks(Box lines) const {
    return summarise_block(lines, [&](std::ptrdiff_t x, std::ptrdiff_t y) {
        return cells_.from_corner(lines.low[0] + static_cast<int>(x),
                                  lines.low[1] + static_cast<int>(y));
    });
}

Tags Tiles::tags_of(Point cell) const {
    if (!lattice_.is_staggered()) return barriers(cells_.at(cell)).inside;
    const Vec2 center = lattice_.center_of(cell);
    const Box speck = shifted({{}, {1, 1}}, {to_units(center.x), to_units(center.y)});
    Tags found;
    for_each_piece(speck, Tags::all(), [&](const Piece& piece, Point) {
        if (piece.overlaps(speck)) found |= piece.tags;
    });
    return found;
}

// A piece may cover several cells, and the steps of one cell's outline stick out into the next.
Point Tiles::staggered_cell_of(const Piece& piece, Vec2 near) const {
    const Rect box = piece.box.rect();
    const Point nearest = lattice_.cell_at(
        {std::clamp(near.x, box.x, box.right()), std::clamp(near.y, box.y, box.bottom())});
    return tags_of(nearest).has(piece.tags) ? nearest : lattice_.cell_at(box.center());
}

void Tiles::hash(Hasher& hasher) const {
    hasher.add(bounds_.low, bounds_.high, cell_size_, checksum_);
    if (lattice_.is_staggered()) hasher.add(lattice_);
}

} // namespace troupe::detail
