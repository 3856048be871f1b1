#include "stage/layer_painter.hpp"

#include "gfx/variants.hpp"

#include <troupe/core/trig.hpp>

#include <utility>

namespace troupe::detail {
namespace {

// Draws a picture so that, once flipped, it fills the box; and then turns it about the pivot. Sets
// the style's scale and pivot to do so.
void fill_box(Canvas& canvas, const Picture& picture, Rect box, Vec2 pivot, Style& style) {
    const Size size = picture.size();
    if (size.empty() || box.width == 0 || box.height == 0) return;
    const Vec2 own = to_vec(style.flip.diagonal ? Size{size.height, size.width} : size);
    style.scale = {box.width / own.x, box.height / own.y};
    if (style.turn == 0) return canvas.draw_exact(picture, box.corner(), style);
    style.pivot = {(pivot.x - box.x) / style.scale.x, (pivot.y - box.y) / style.scale.y};
    canvas.draw_exact(picture, pivot, style);
}

} // namespace

LayerPainter::LayerPainter(const Canvas& canvas, const Map& map, const Layer& layer,
                           const LayerState& state, std::int64_t milliseconds, Point shift,
                           const Palette* palette, const Font* font)
    : canvas_(canvas.seen_from(-shift)), map_(map), layer_(layer), state_(state),
      milliseconds_(milliseconds), shift_(shift), offset_(rounded(layer.offset)),
      cell_(layer.layout.cell_size()),
      style_{.palette = palette, .tint = layer.tint, .alpha = layer.opacity, .blend = layer.blend},
      font_(font),
      plain_(layer.tint == white && layer.opacity == 1 && layer.blend == Blend::normal) {
    if (layer.clip) canvas_ = canvas_.clipped(*layer.clip);
}

Area LayerPainter::corners_in_view(Area ink) const {
    const Area view =
        intersect(canvas_.visible(), {-500'000'000, -500'000'000, 1'000'000'000, 1'000'000'000});
    if (ink.empty() || view.empty()) return {};
    return {view.x - ink.right() + 1, view.y - ink.bottom() + 1, view.width + ink.width - 1,
            view.height + ink.height - 1};
}

Area LayerPainter::cells_in_view(Area ink) const {
    const Area corners = corners_in_view(ink);
    if (corners.empty()) return {};
    return intersect(layer_.layout.cells_with_corner_in(corners.moved(-offset_)),
                     state_.cells.area());
}

const Picture* LayerPainter::variant(const Tile& tile, TileRef ref) {
    const bool diagonal = ref.flip().diagonal;
    if (diagonal && layer_.layout.orientation == Orientation::hexagonal) return nullptr;
    if (variant_numbers_.empty()) variant_numbers_.resize(2 * map_.tiles.size());
    std::uint32_t& number = variant_numbers_[2 * ref.index() + (diagonal ? 1 : 0)];
    if (number == 0) {
        const Picture* made =
            variant_of(tile.picture, style_.palette, diagonal, canvas_.visible().size());
        if (made == nullptr) return nullptr;
        variants_.push_back(std::make_unique<Picture>(*made));
        number = static_cast<std::uint32_t>(variants_.size());
    }
    return variants_[number - 1].get();
}

void LayerPainter::draw_cell(Point corner, TileRef ref) {
    if (Placed placed; place_plainly(corner, ref, placed)) return canvas_.draw({&placed, 1});
    draw_unusual(corner, ref, frame_of(ref));
}

void LayerPainter::draw_unusual(Point corner, TileRef ref, const Tile& tile) {
    Style style = style_;
    style.flip = ref.flip();
    if (layer_.layout.orientation == Orientation::hexagonal) {
        style.turn = radians((style.flip.diagonal ? 60 : 0) + (ref.turn_120() ? 120 : 0));
        style.flip.diagonal = false;
    }
    if (!tile.fills_cell && style.turn == 0) {
        const Size size = tile.picture.size();
        const Point standing{0, cell_.height - (style.flip.diagonal ? size.width : size.height)};
        return canvas_.draw(tile.picture, corner + tile.offset + standing, style);
    }
    const Rect box = Map::box_in_cell(tile, style.flip, to_vec(cell_)).moved(to_vec(corner));
    fill_box(canvas_, tile.picture, box, box.center(), style);
}

std::vector<const Decal*> LayerPainter::decals() const {
    return state_.decals_in(layer_, canvas_.visible());
}

void LayerPainter::draw_decal(const Decal& decal) {
    Style style = style_;
    style.flip = decal.tile.flip();
    style.turn = decal.turn;
    style.alpha *= decal.alpha;
    if (!decal.tile && decal.object >= 0)
        return draw_text(layer_.objects.at(static_cast<std::size_t>(decal.object)), style);
    fill_box(canvas_, map_.frame_of(decal.tile, milliseconds_).picture, decal.box, decal.pivot,
             style);
}

void LayerPainter::draw_text(const MapObject& object, Style style) {
    const TextStyle text = object.text_style(font_);
    const Rect box = object.text_box(font_);
    const Point anchor{rounded(box.width * static_cast<int>(text.align) / 2 - 0.25), 0};
    if (plain_ && style.palette == nullptr && style.turn == 0 && style.alpha == 1)
        return canvas_.text(rounded(box.corner()) + anchor, object.text, text);
    // Words cannot be turned or blended, but a picture of them can.
    const Point size = rounded(Vec2{std::min(box.width, 2048.0), std::min(box.height, 2048.0)});
    if (size.x <= 0 || size.y <= 0) return;
    Image words({size.x, size.y});
    Canvas(words).text(anchor, object.text, text);
    fill_box(canvas_, Picture(std::move(words)),
             to_rect(Area::of(rounded(box.corner()), {size.x, size.y})), object.at, style);
}

void LayerPainter::draw_image() {
    const Size size = layer_.image.size();
    if (size.empty()) return;
    Area area = Area::of(offset_, size);
    const Area view = canvas_.visible();
    if (layer_.repeat_x) {
        area.x = view.x - floor_mod(view.x - area.x, size.width);
        area.width = view.right() - area.x;
    }
    if (layer_.repeat_y) {
        area.y = view.y - floor_mod(view.y - area.y, size.height);
        area.height = view.bottom() - area.y;
    }
    canvas_.repeat(layer_.image, area, style_);
}

} // namespace troupe::detail
