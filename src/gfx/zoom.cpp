#include "gfx/zoom.hpp"

#include "gfx/painting.hpp"

namespace troupe::detail {

// Each takes the pixel under its centre, and the earlier of two, as a scaled picture does.
Zoom::Axis::Axis(int first_shown, int shown, int lent, double scale) {
    under.reserve(static_cast<std::size_t>(shown) + most_lanes);
    first.reserve(static_cast<std::size_t>(lent) + 1);
    for (int at = first_shown; at < first_shown + shown; ++at) {
        const auto pixel = static_cast<int>((at + 0.5) / scale - 0x1p-15);
        if (pixel >= lent) break;
        while (std::ssize(first) <= pixel) first.push_back(static_cast<int>(under.size()));
        under.push_back(pixel);
    }
    first.resize(static_cast<std::size_t>(lent) + 1, static_cast<int>(under.size()));
    under.resize(under.size() + most_lanes);
}

Zoom::Zoom(const Canvas& target, Size size, double scale)
    : target_(target), size_(size), scale_(scale), shrinks_(scale < 1),
      shown_(intersect(target.visible(),
                       {0, 0, rounded(size.width * scale) + 1, rounded(size.height * scale) + 1})),
      columns_(shown_.x, shown_.width, size.width, scale),
      rows_(shown_.y, shown_.height, size.height, scale), image_(shrinks_ ? shown_.size() : size) {}

Canvas Zoom::canvas() {
    Canvas lent(image_, size_);
    lent.zoom_ = this;
    lent.screen_ = target_.screen_;
    lent.shrunk_ = shrinks_;
    return lent;
}

void Zoom::finish() {
    const Area all = Area::of({}, size_);
    if (const Area to = on_target(all); !to.empty()) hand_over(all, to);
}

void Zoom::draw(const Surface& lent, std::span<const Placed> pictures) {
    for (const auto& [picture, at, flip_x, flip_y] : pictures) {
        Area area;
        Block block;
        if (picture == nullptr || !clip(lent, picture->pixels(), at, flip_x, flip_y, area, block))
            continue;
        const Area to = on_target(area);
        if (to.width > 2 || to.height > 2 || block.coverage == Coverage::soft) {
            paint(area, block, {});
            continue;
        }
        // Far out, a tile is a speck, which is quicker to store than to dispatch.
        const Scaled sampled = scaled(area, to, block);
        for (int y = 0; y < to.height; ++y) {
            Pixel* row = image_.row(to.y + y) + to.x;
            for (int x = 0; x < to.width; ++x) {
                const Pixel pixel = sampled.at(x, y);
                row[x] = pixel | (row[x] & ~alpha_of(pixel));
            }
        }
    }
}

void Zoom::paint(Area area, const Block& source, const Paint& paint) {
    const Area to = on_target(area);
    if (to.empty()) return;
    const Scaled sampled = scaled(area, to, source);
    if (paint.blend == Blend::normal)
        return paint_target(Canvas(image_).surface().target(to), sampled, paint);
    flush(area);
    target_.paint(in_target(to), sampled, paint);
}

void Zoom::fill(Area area, Color color, Blend blend) {
    const Area to = on_target(area);
    if (to.empty()) return;
    if (blend == Blend::normal) return Canvas(image_).fill_rect(shrinks_ ? to : area, color);
    flush(area);
    target_.fill_rect(to.moved(shown_.corner()), color, blend);
}

PixelRows Zoom::take_back(Area area, Point camera) {
    const Area to = on_target(area);
    if (to.empty() || target_.zoom_ != nullptr) return {};
    flush(area);
    Canvas under = target_.clipped(to.moved(shown_.corner()));
    const PixelRows shown = under.lend_pixels();
    if (shrinks_)
        return {shown.corner, shown.stride, shown.area.moved(rounded(to_vec(camera) * scale_))};

    const Point first{columns_.under[to.x], rows_.under[to.y]};
    const Point last{columns_.under[to.right() - 1], rows_.under[to.bottom() - 1]};
    for (int y = first.y; y <= last.y; ++y) {
        const std::span<const Pixel> from = shown.row(rows_.first[y] - to.y);
        for (int x = first.x; x <= last.x; ++x) image_.row(y)[x] = from[columns_.first[x] - to.x];
    }
    under.clear();
    return {image_.row(first.y) + first.x, image_.size().width,
            Area::of(first + camera, {last.x - first.x + 1, last.y - first.y + 1})};
}

Area Zoom::on_target(Area area) const {
    const int* columns = columns_.first.data();
    const int* rows = rows_.first.data();
    return {columns[area.x], rows[area.y], columns[area.right()] - columns[area.x],
            rows[area.bottom()] - rows[area.y]};
}

Scaled Zoom::scaled(Area area, Area to, const Block& source) const {
    return {.pixels = source.corner,
            .origin = (source.mirrored ? area.right() - 1 : -area.x) - area.y * source.stride,
            .per_column = source.mirrored ? -1 : 1,
            .per_row = static_cast<int>(source.stride),
            .columns = columns_.under.data() + to.x,
            .rows = rows_.under.data() + to.y,
            .coverage = source.coverage};
}

void Zoom::hand_over(Area area, Area to) {
    const Area held = shrinks_ ? to : area;
    const Block gathered{image_.row(held.y) + held.x, image_.size().width};
    if (shrinks_) return target_.paint(in_target(to), gathered, {});
    target_.paint(in_target(to), scaled(area, to, gathered), {});
}

void Zoom::flush(Area area) {
    if (area.empty()) return;
    const Area to = on_target(area);
    if (to.empty()) return;
    hand_over(area, to);
    Canvas(image_).clipped(shrinks_ ? to : area).clear();
}

} // namespace troupe::detail
