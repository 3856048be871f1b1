#include "stage/layer_pile.hpp"

#include "gfx/cell_sampler.hpp"

#include <troupe/stage/draw_map.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace troupe {
namespace detail {
namespace {

constexpr std::size_t most_piled_layers = 16;

/// Cells side by side in one chunk of a grid, and so in memory.
struct CellRun {
    Point first;
    int count = 0;

    /// Empty if it has no tile there.
    std::span<const TileRef> tiles_in(const Grid<TileRef>& grid) const {
        const Point from = first - grid.area().corner();
        const std::span tiles(&grid.from_corner(from.x, from.y), count);
        // The processor does not foresee the next row, since each chunk's comes in turn.
        const TileRef* below =
            &grid.from_corner(from.x, std::min(from.y + 1, grid.area().height - 1));
        __builtin_prefetch(below);
        __builtin_prefetch(below + count - 1);
        std::uint32_t in_any = 0;
        for (const TileRef tile : tiles) in_any |= tile.key();
        return tiles.first(in_any != 0 ? tiles.size() : 0);
    }
};

template <class Visit>
void for_each_run(const Grid<TileRef>& grid, Area cells, int y, Visit visit) {
    constexpr int side = Grid<TileRef>::side;
    for (int x = cells.x; x < cells.right();) {
        const int count = std::min(side - (x - grid.area().x) % side, cells.right() - x);
        visit(CellRun{{x, y}, count});
        x += count;
    }
}

} // namespace

bool LayerPile::keeps_to_cells(const LayerPainter& painter) {
    const Area ink = painter.state_.ink;
    return painter.layer_.layout.orientation == Orientation::orthogonal && !ink.empty() &&
           intersect(ink, Area::of({}, painter.cell_)) == ink;
}

bool LayerPile::takes(const LayerPainter& painter) const {
    if (painters_.empty()) return true;
    const LayerPainter& top = painters_.back();
    const bool has_between = !top.layer_.decals.all().empty() || !top.state_.stack_ink.empty() ||
                             !painter.layer_.image.size().empty();
    return painters_.size() < most_piled_layers && !has_between && top.plain_ && painter.plain_ &&
           keeps_to_cells(top) && keeps_to_cells(painter) && top.cell_ == painter.cell_ &&
           top.offset_ == painter.offset_ && top.layer_.parallax == painter.layer_.parallax &&
           top.layer_.clip == painter.layer_.clip &&
           top.state_.cells.area() == painter.state_.cells.area();
}

void LayerPile::draw() {
    if (painters_.empty()) return;
    LayerPainter& bottom = painters_.front();
    bottom.draw_image();
    if (keeps_to_cells(bottom) &&
        CellSampler::suits(bottom.canvas_, bottom.cell_, bottom.style_.blend)) {
        for (LayerPainter& painter : painters_) draw_sampled(painter);
    } else if (painters_.size() == 1) {
        draw_alone(bottom);
    } else {
        draw_together();
    }
    for (const Decal* decal : painters_.back().decals()) painters_.back().draw_decal(*decal);
    painters_.clear();
}

void LayerPile::draw_alone(LayerPainter& painter) {
    std::array<Placed, 64> batch;
    std::size_t count = 0;
    const auto flush = [&] {
        painter.canvas_.draw(std::span(batch).first(std::exchange(count, 0)));
    };
    painter.for_each_cell([&](Point corner, TileRef ref) {
        const bool plain = painter.place_plainly(corner, ref, batch[count]);
        if (plain ? ++count == batch.size() : count > 0) flush();
        if (!plain) painter.draw_cell(corner, ref);
    });
    flush();
}

void LayerPile::draw_sampled(LayerPainter& painter) {
    const Size cell = painter.cell_;
    const Point offset = painter.offset_;
    const Area cells = painter.cells_in_view(painter.state_.ink);
    if (cells.empty()) return;
    CellSampler sampler(painter.canvas_, cells.x * cell.width + offset.x, cells.width, cell,
                        painter.style_);
    std::array<Flipped, Grid<TileRef>::side> pictures;
    for (int y = cells.y; y < cells.bottom(); ++y) {
        const int top = y * cell.height + offset.y;
        if (!sampler.shows_row(top)) continue;
        for_each_run(painter.state_.cells, cells, y, [&](CellRun run) {
            const std::span tiles = run.tiles_in(painter.state_.cells);
            for (int i = 0; i < std::ssize(tiles); ++i) {
                const TileRef ref = tiles[i];
                const Tile& tile = painter.frame_of(ref);
                if (ref && tile.picture.coverage() != Coverage::none) {
                    pictures[i] = flipped(tile.picture.pixels(), ref.flip());
                    if (pictures[i].size == cell && tile.offset == Point{} && !tile.fills_cell)
                        continue;
                    painter.draw_cell({(run.first.x + i) * cell.width + offset.x, top}, ref);
                }
                pictures[i] = CellSampler::blank();
            }
            if (!tiles.empty())
                sampler.draw(top, run.first.x - cells.x, std::span(pictures).first(tiles.size()));
        });
    }
}

void LayerPile::draw_together() {
    LayerPainter& bottom = painters_.front();
    const Size cell = bottom.cell_;
    const Area cells = bottom.cells_in_view(Area::of({}, cell));
    std::array<Placed, 4 * most_piled_layers> batch;
    std::size_t count = 0;
    const auto flush = [&] {
        bottom.canvas_.draw(std::span(batch).first(std::exchange(count, 0)));
    };
    struct Row {
        LayerPainter* painter = nullptr;
        const TileRef* tiles = nullptr;
    };
    std::array<Row, most_piled_layers> rows;
    const auto draw_run = [&](CellRun run) {
        std::size_t depth = 0;
        for (LayerPainter& painter : painters_) {
            const std::span tiles = run.tiles_in(painter.state_.cells);
            if (!tiles.empty()) rows[depth++] = {&painter, tiles.data()};
        }
        Point corner = Point{run.first.x * cell.width, run.first.y * cell.height} + bottom.offset_;
        for (int i = 0; i < run.count && depth > 0; ++i, corner.x += cell.width) {
            if (count + depth > batch.size()) flush();
            std::size_t lowest = count; // of this cell's
            for (const auto [painter, tiles] : std::span(rows).first(depth)) {
                if (!tiles[i]) continue;
                if (Placed placed; painter->place_plainly(corner, tiles[i], placed)) {
                    const Picture& picture = *placed.picture;
                    if (picture.coverage() == Coverage::opaque && picture.size() == cell)
                        count = lowest;
                    batch[count++] = placed;
                } else {
                    if (count > 0) flush();
                    lowest = 0;
                    painter->draw_cell(corner, tiles[i]);
                }
            }
        }
    };
    for (int y = cells.y; y < cells.bottom(); ++y)
        for_each_run(bottom.state_.cells, cells, y, draw_run);
    flush();
}

} // namespace detail

void draw_layer(Canvas& canvas, const Map& map, const Layer& layer, std::int64_t milliseconds) {
    const detail::LayerState state(layer);
    detail::LayerPile pile;
    pile.add({canvas, map, layer, state, milliseconds});
    pile.draw();
}

void draw_map(Canvas& canvas, const Map& map, std::int64_t milliseconds) {
    std::vector<detail::LayerState> states;
    states.reserve(map.layers.size()); // the painters point into it
    detail::LayerPile pile;
    for (const Layer& layer : map.layers) {
        if (!layer.visible) continue;
        detail::LayerPainter painter(canvas, map, layer, states.emplace_back(layer), milliseconds);
        if (!pile.takes(painter)) pile.draw();
        pile.add(std::move(painter));
    }
    pile.draw();
}

} // namespace troupe
