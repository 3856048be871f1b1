// Pictures drawn pixel for pixel.
#include <troupe/gfx/canvas.hpp>

#include "gfx/zoom.hpp"

#include <array>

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

void Canvas::clear(Color color) {
    if (zoom_ != nullptr && !clip_.empty()) zoom_->fill(clip_, white, Blend::erase);
    for (int y = clip_.y; y < clip_.bottom(); ++y) {
        std::fill_n(target_->row(y) + clip_.x, clip_.width, to_pixel(color));
    }
}

void Canvas::paint(const Block& block, const Paint& paint) {
    if (zoom_ != nullptr && paint.blend != Blend::normal) return zoom_->paint(block, paint);
    paint_block(block, paint);
}

void Canvas::place(const Pixels& source, Vec2 at, const Style& style) {
    if (style.scale != Vec2{1, 1} || style.turn != 0) return resample(source, at, style);
    const Point corner = rounded(at - style.pivot);
    if (style.flip.diagonal || style.palette != nullptr) {
        return resample(source, to_vec(corner) + style.pivot, style);
    }
    const Surface surface{target_->pixels().data(), size().width, clip_, camera_};
    if (Block block; clip(surface, source, corner, style.flip.x, style.flip.y, block)) {
        paint(block, paint_of(style));
    }
}

void Canvas::draw(std::span<const Placed> pictures) {
    draw_pictures({target_->pixels().data(), size().width, clip_, camera_}, pictures);
}

void Canvas::draw(const Picture& picture, Point at) { draw_flipped(picture, at, {}); }

void Canvas::draw_flipped(const Picture& picture, Point at, Flip flip) {
    if (flip.diagonal) return place(picture.pixels(), to_vec(at), {.flip = flip});
    const Placed one{&picture, at, flip.x, flip.y};
    draw({&one, 1});
}

void Canvas::draw(const Picture& picture, Point at, const Style& style) {
    draw_exact(picture, to_vec(at), style);
}

void Canvas::draw_exact(const Picture& picture, Vec2 at, const Style& style) {
    if (style.scale == Vec2{1, 1} && style.turn == 0 && paint_of(style).plain()) {
        return draw_flipped(picture, rounded(at - style.pivot), style.flip);
    }
    place(picture.pixels(), at, style);
}

void Canvas::draw(const Image& image, Point at, const Style& style) {
    place({image.pixels().data(), image.size().width, image.size(), 0, 0, Coverage::soft},
          to_vec(at), style);
}

void Canvas::repeat(const Picture& picture, Area area, const Style& style) {
    const Area shown = intersect(area, visible());
    const auto [width, height] = picture.size();
    if (shown.empty() || picture.size().empty()) return;
    Style colors = style;
    colors.flip = {};
    colors.pivot = {};
    colors.scale = {1, 1};
    colors.turn = 0;
    Canvas inside = clipped(area);
    const auto first = [](int from, int start, int step) {
        return from - static_cast<int>((std::int64_t{from} - start) % step);
    };
    for (int y = first(shown.y, area.y, height); y < shown.bottom(); y += height) {
        for (int x = first(shown.x, area.x, width); x < shown.right(); x += width) {
            inside.draw(picture, {x, y}, colors);
        }
    }
}

void Canvas::panel(const Picture& picture, Area center, Area area, const Style& style) {
    center = intersect(center, Area::of({}, picture.size()));
    if (intersect(area, visible()).empty()) return;
    struct Band {
        int from, length, to, span;
    };
    // In a panel too small for both borders, each gives up its inner part.
    const auto bands = [](int inner, int inner_length, int whole, int at, int span) {
        const int far_border = whole - inner - inner_length;
        const int near = std::min(inner, std::max(span - far_border, span / 2));
        const int far = std::min(far_border, span - near);
        return std::array<Band, 3>{
            {{0, near, at, near},
             {inner, inner_length, rounded(1.0 * at + near), span - near - far},
             {whole - far, far, rounded(1.0 * at + span - far), far}}};
    };
    const auto [width, height] = picture.size();
    for (const Band& y : bands(center.y, center.height, height, area.y, area.height)) {
        for (const Band& x : bands(center.x, center.width, width, area.x, area.width)) {
            repeat(picture.part({x.from, y.from, x.length, y.length}), {x.to, y.to, x.span, y.span},
                   style);
        }
    }
}

} // namespace troupe
