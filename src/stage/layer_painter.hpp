#pragma once

#include "stage/level.hpp"

namespace troupe::detail {

/// How far a layer's parallax moves it, when the middle of the view is there.
inline Point parallax_shift(const Map& map, int layer, Vec2 eye) {
    const Vec2 parallax = map.layers[static_cast<std::size_t>(layer)].parallax;
    const Vec2 away = eye - map.parallax_origin;
    return rounded(Vec2{away.x * (1 - parallax.x), away.y * (1 - parallax.y)});
}

/// Draws what is visible of one layer of a map.
class LayerPainter {
public:
    /// `shift` is the layer's parallax, in pixels.
    LayerPainter(const Canvas& canvas, const Map& map, const Layer& layer, const LayerState& state,
                 std::int64_t milliseconds, Point shift = {}, const Palette* palette = nullptr,
                 const Font* font = nullptr);

    void draw_image();
    void draw_cell(Point corner, TileRef ref);
    void draw_decal(const Decal& decal);

    /// Calls `visit(corner, tile)` for each cell that may be in view, in the editor's order.
    template <class Visit>
    void for_each_cell(Visit visit) const;
    /// Those that may be in view, in order, but for those that the game has replaced.
    std::vector<const Decal*> decals() const;

    /// How far down the screen a cell or a decal stands.
    int foot_of(Point corner) const { return corner.y + cell_.height + shift_.y; }
    int foot_of(const Decal& decal) const { return rounded(decal.box.bottom()) + shift_.y; }

private:
    friend class LayerPile;

    // Both are of cells whose pictures lie within `ink`, from their corners.
    Area corners_in_view(Area ink) const;
    Area cells_in_view(Area ink) const;
    const Tile& frame_of(TileRef ref) const {
        const Tile& still = map_.tiles[ref.index()];
        return still.animation.empty() ? still : map_.frame_of(ref, milliseconds_);
    }
    /// False if the tile needs more than a flip and the palette.
    bool place_plainly(Point corner, TileRef ref, Placed& placed);
    /// The tile's picture with the palette and its diagonal flip, or null.
    const Picture* variant(const Tile& tile, TileRef ref);
    void draw_unusual(Point corner, TileRef ref, const Tile& tile);
    void draw_text(const MapObject& object, Style style);

    Canvas canvas_;
    const Map& map_;
    const Layer& layer_;
    const LayerState& state_;
    std::int64_t milliseconds_;
    Point shift_;
    Point offset_;
    Size cell_;
    Style style_;
    const Font* font_;
    bool plain_;                                 // but for the palette
    std::vector<std::uint32_t> variant_numbers_; // from 1, for each tile and diagonal flip
    std::vector<std::unique_ptr<Picture>> variants_;
};

inline bool LayerPainter::place_plainly(Point corner, TileRef ref, Placed& placed) {
    const Tile& tile = frame_of(ref);
    if (!plain_ || tile.fills_cell || ref.turn_120()) return false;
    const Picture* picture =
        style_.palette != nullptr || ref.flip().diagonal ? variant(tile, ref) : &tile.picture;
    if (picture == nullptr) return false;
    const Point standing{0, cell_.height - picture->size().height};
    placed = {picture, corner + tile.offset + standing, ref.flip().x, ref.flip().y};
    return true;
}

template <class Visit>
void LayerPainter::for_each_cell(Visit visit) const {
    const Area cells = cells_in_view(state_.ink);
    if (cells.empty()) return;
    const Layout& layout = layer_.layout;
    const Point first = state_.cells.area().corner();
    const auto tile_at = [&](int x, int y) {
        return state_.cells.from_corner(x - first.x, y - first.y);
    };
    const auto cell = [&](int x, int y) {
        if (const TileRef ref = tile_at(x, y)) visit(layout.corner_of({x, y}) + offset_, ref);
    };

    if (layout.orientation == Orientation::orthogonal) {
        for (int row = 0; row < cells.height; ++row) {
            const int y = layout.bottom_to_top ? cells.bottom() - 1 - row : cells.y + row;
            for (int column = 0; column < cells.width; ++column) {
                const int x = layout.right_to_left ? cells.right() - 1 - column : cells.x + column;
                if (const TileRef ref = tile_at(x, y))
                    visit(Point{x * cell_.width, y * cell_.height} + offset_, ref);
            }
        }
    } else if (layout.orientation == Orientation::isometric) {
        // Each diagonal is a row on the screen, and much of the block is out of view.
        const Area corners = corners_in_view(state_.ink);
        for (int sum = cells.x + cells.y; sum < cells.right() + cells.bottom() - 1; ++sum) {
            const int last = std::min(cells.right() - 1, sum - cells.y);
            int x = std::max(cells.x, sum - cells.bottom() + 1);
            Point corner = layout.corner_of({x, sum - x}) + offset_;
            if (corner.y < corners.y || corner.y >= corners.bottom()) continue;
            for (; x <= last && corner.x < corners.right(); ++x, corner.x += layout.tile.width) {
                if (corner.x < corners.x) continue;
                if (const TileRef ref = tile_at(x, sum - x)) visit(corner, ref);
            }
        }
    } else {
        // With shifted columns, those that stand higher on the screen come first in each row.
        const int passes = layout.stagger_x ? 2 : 1;
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int pass = 0; pass < passes; ++pass) {
                const bool skip = layout.stagger_x && layout.is_shifted(cells.x) != (pass == 1);
                for (int x = cells.x + (skip ? 1 : 0); x < cells.right(); x += passes) cell(x, y);
            }
        }
    }
}

} // namespace troupe::detail
