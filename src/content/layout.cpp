#include <troupe/content/layout.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

int whole(double value) { return rounded(std::floor(value)); }

Point swapped_if(bool swap, Point p) { return swap ? Point{p.y, p.x} : p; }

bool is_staggered(const Layout& layout) {
    return layout.orientation == Orientation::staggered ||
           layout.orientation == Orientation::hexagonal;
}

} // namespace

Size Layout::cell_size() const {
    if (!is_staggered(*this)) return tile;
    // Both tips are the same whole number of pixels.
    const auto evened = [](int size, int side) {
        return std::max((size - side) / 2 * 2 + side, 2);
    };
    const int side = orientation == Orientation::hexagonal ? hex_side : 0;
    return {evened(tile.width, stagger_x ? side : 0), evened(tile.height, stagger_x ? 0 : side)};
}

Point Layout::corner_of(Point cell) const {
    const auto [x, y] = to_vec(cell);
    if (orientation == Orientation::orthogonal)
        return rounded(Vec2{x * tile.width, y * tile.height});
    if (orientation == Orientation::isometric) {
        return {whole((x - y - 1 + rows) * tile.width / 2), whole((x + y) * tile.height / 2)};
    }
    return rounded(lattice().box_of(cell).corner());
}

Point Layout::cell_at(Vec2 point) const {
    const Vec2 in_tiles{point.x / tile.width, point.y / tile.height};
    if (orientation == Orientation::orthogonal) return {whole(in_tiles.x), whole(in_tiles.y)};
    if (orientation == Orientation::isometric) {
        const double across = in_tiles.x - rows / 2.0;
        return {whole(in_tiles.y + across), whole(in_tiles.y - across)};
    }
    return lattice().cell_at(point);
}

Lattice Layout::lattice() const {
    if (!is_staggered(*this)) return {.tile = grid_tile()};
    const bool hexagonal = orientation == Orientation::hexagonal;
    return {.shape = hexagonal ? CellShape::hexagon : CellShape::diamond,
            .tile = cell_size(),
            .stagger_x = stagger_x,
            .stagger_even = stagger_even,
            .hex_side = hexagonal ? hex_side : 0};
}

Vec2 Layout::to_grid(Vec2 on_screen) const {
    if (orientation != Orientation::isometric) return on_screen;
    const double across = on_screen.x * tile.height / tile.width - rows * (tile.height / 2.0);
    return {on_screen.y + across, on_screen.y - across};
}

Vec2 Layout::to_screen(Vec2 in_grid) const {
    if (orientation != Orientation::isometric) return in_grid;
    const double across = (in_grid.x - in_grid.y) / 2 + rows * (tile.height / 2.0);
    return {across * tile.width / tile.height, (in_grid.x + in_grid.y) / 2};
}

Size Layout::grid_tile() const {
    return orientation == Orientation::isometric ? Size{tile.height, tile.height} : tile;
}

Area Layout::pixels_of(Area cells) const {
    if (cells.empty()) return {};
    if (is_staggered(*this)) {
        const Lattice shape = lattice();
        const double width = stagger_x ? shape.tile.height : shape.tile.width;
        const Vec2 first = to_vec(swapped_if(stagger_x, cells.corner()));
        const Vec2 count = to_vec(swapped_if(stagger_x, Point{cells.width, cells.height}));
        const Point corner =
            swapped_if(stagger_x, rounded(Vec2{first.x * width, first.y * shape.pitch()}));
        const Point size =
            swapped_if(stagger_x, rounded(Vec2{(count.x + (count.y > 1 ? 0.5 : 0)) * width,
                                               count.y * shape.pitch() + shape.tip()}));
        return {corner.x, corner.y, size.x, size.y};
    }
    Area all;
    for (const int y : {cells.y, cells.bottom() - 1}) {
        for (const int x : {cells.x, cells.right() - 1}) {
            all = unite(all, Area::of(corner_of({x, y}), tile));
        }
    }
    return all;
}

Area Layout::cells_with_corner_in(Area pixels) const {
    Area all;
    for (const int y : {pixels.y, pixels.bottom() - 1}) {
        for (const int x : {pixels.x, pixels.right() - 1}) {
            all = unite(all, Area::of(cell_at(to_vec(Point{x, y})), {1, 1}));
        }
    }
    if (orientation == Orientation::orthogonal) return all;
    return {all.x - 2, all.y - 2, all.width + 4, all.height + 4};
}

} // namespace troupe
