#include <troupe/content/layout.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

int whole(double value) { return rounded(std::floor(value)); }

Point swapped_if(bool swap, Point p) { return swap ? Point{p.y, p.x} : p; }
Vec2 swapped_if(bool swap, Vec2 v) { return swap ? Vec2{v.y, v.x} : v; }

/// A staggered or hexagonal layout, turned if need be so that it is its rows that are shifted.
struct Stagger {
    Vec2 cell;
    double tip;   // the height of a hexagon's pointed end
    double pitch; // from one row to the next

    explicit Stagger(const Layout& layout)
        : cell(swapped_if(layout.stagger_x, to_vec(layout.cell_size()))) {
        const int side = layout.orientation == Orientation::hexagonal ? layout.hex_side : 0;
        tip = std::trunc((cell.y - side) / 2);
        pitch = std::max(tip + side, 1.0);
    }
};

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
    const Stagger stagger(*this);
    const Point turned = swapped_if(stagger_x, cell);
    const double along = turned.x + (is_shifted(turned.y) ? 0.5 : 0);
    return swapped_if(stagger_x, rounded(Vec2{along * stagger.cell.x, turned.y * stagger.pitch}));
}

Point Layout::cell_at(Vec2 point) const {
    const Vec2 in_tiles{point.x / tile.width, point.y / tile.height};
    if (orientation == Orientation::orthogonal) return {whole(in_tiles.x), whole(in_tiles.y)};
    if (orientation == Orientation::isometric) {
        const double across = in_tiles.x - rows / 2.0;
        return {whole(in_tiles.y + across), whole(in_tiles.y - across)};
    }
    // Rows overlap only by their tips: the point is in this row unless it is above the tip's edge.
    const Stagger stagger(*this);
    const Vec2 p = swapped_if(stagger_x, point);
    const auto along = [&](int row) { return p.x / stagger.cell.x - (is_shifted(row) ? 0.5 : 0); };
    int row = whole(p.y / stagger.pitch);
    const double from_middle = std::abs(along(row) - std::floor(along(row)) - 0.5);
    if (p.y - row * stagger.pitch < 2 * from_middle * stagger.tip) --row;
    return swapped_if(stagger_x, Point{whole(along(row)), row});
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
        const Stagger stagger(*this);
        const Point first = swapped_if(stagger_x, cells.corner());
        const Point count = swapped_if(stagger_x, Point{cells.width, cells.height});
        const Point corner =
            swapped_if(stagger_x, rounded(Vec2{first.x * stagger.cell.x, first.y * stagger.pitch}));
        const Point size =
            swapped_if(stagger_x, rounded(Vec2{(count.x + (count.y > 1 ? 0.5 : 0)) * stagger.cell.x,
                                               count.y * stagger.pitch + stagger.tip}));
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
