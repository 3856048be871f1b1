// Pictures drawn pixel for pixel.
#include <troupe/gfx/canvas.hpp>

#include "gfx/painting.hpp"
#include "gfx/variants.hpp"

namespace troupe {

using namespace detail;

Canvas Canvas::seen_from(Point camera) const {
    Canvas moved = *this;
    moved.camera_ = rounded(to_vec(camera_) + to_vec(camera));
    return moved;
}

Canvas Canvas::clipped(Area area) const {
    Canvas inner = *this;
    const Area kept = intersect(visible(), area);
    inner.clip_ = kept.empty() ? Area{} : kept.moved(-camera_);
    return inner;
}

Canvas Canvas::detailed() const { return screen_ != nullptr ? screen_->detailed(*this) : *this; }

PixelRows Canvas::lend_pixels() {
    if (clip_.empty()) return {};
    if (zoom_ != nullptr) return zoom_->take_back(clip_, camera_);
    prepare(clip_, Blend::erase); // an effect may do anything
    return {target_->row(clip_.y) + clip_.x, target_->size().width, visible()};
}

void Canvas::clear(Color color) {
    if (blackened_) color = black;
    if (zoom_ != nullptr && !clip_.empty()) {
        zoom_->fill(clip_, white, Blend::erase);
        return zoom_->fill(clip_, color, Blend::normal);
    }
    if (color.a != 255) prepare(clip_, Blend::erase);
    for (int y = clip_.y; y < clip_.bottom(); ++y) {
        std::fill_n(target_->row(y) + clip_.x, clip_.width, to_pixel(color));
    }
}

void Canvas::place(const Pixels& source, Vec2 at, const Style& style, const Paint& paint) {
    if (style.scale != Vec2{1, 1} || style.turn != 0) return resample(source, at, style, paint);
    const Point corner = rounded(at - style.pivot);
    if (style.flip.diagonal || paint.palette != nullptr)
        return resample(source, to_vec(corner), {.flip = style.flip}, paint);
    Area area;
    if (Block block; clip(surface(), source, corner, style.flip.x, style.flip.y, area, block))
        this->paint(area, block, paint);
}

void Canvas::draw(std::span<const Placed> pictures) {
    if (blackened_) {
        for (const auto& [picture, at, flip_x, flip_y] : pictures) {
            if (picture != nullptr) draw(*picture, at, {.flip = {flip_x, flip_y}});
        }
        return;
    }
    if (shrunk_) return zoom_->draw(surface(), pictures);
    draw_pictures(surface(), pictures);
}

void Canvas::draw(const Picture& picture, Point at) { draw_flipped(picture, at, {}); }

void Canvas::draw_flipped(const Picture& picture, Point at, Flip flip) {
    if (flip.diagonal) return draw(picture, at, {.flip = flip});
    const Placed one{&picture, at, flip.x, flip.y};
    draw({&one, 1});
}

void Canvas::draw(const Picture& picture, Point at, const Style& style) {
    draw_exact(picture, to_vec(at), style);
}

void Canvas::draw_exact(const Picture& picture, Vec2 at, const Style& style) {
    Paint paint = paint_of(style);
    const bool varies = paint.palette != nullptr || style.flip.diagonal;
    const Picture* variant =
        varies && may_regroup(paint.blend)
            ? variant_of(picture, paint.palette, style.flip.diagonal, clip_.size())
            : nullptr;
    if (variant == nullptr) return place(picture.pixels(), at, style, paint);
    paint.palette = nullptr;
    Style rest = style;
    rest.flip.diagonal = false;
    place(variant->pixels(), at, rest, paint);
}

void Canvas::draw(const Image& image, Point at, const Style& style) {
    place({.corner = image.pixels().data(),
           .stride = image.size().width,
           .size = image.size(),
           .coverage = Coverage::soft},
          to_vec(at), style, paint_of(style));
}

} // namespace troupe
