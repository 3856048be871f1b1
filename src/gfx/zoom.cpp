#include "gfx/zoom.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

// Each takes the pixel under its centre, and the earlier of two, as a scaled picture does.
std::vector<int> pixels_under(int first, int count, double scale) {
    std::vector<int> under;
    for (int at = first; at < first + count; ++at)
        under.push_back(static_cast<int>(std::floor((at + 0.5) / scale - 0x1p-15)));
    return under;
}

} // namespace

Zoom::Zoom(const Canvas& target, Size size, double scale)
    : target_(target), image_(size),
      shown_(intersect(target.visible(),
                       {0, 0, rounded(size.width * scale) + 1, rounded(size.height * scale) + 1})),
      columns_(pixels_under(shown_.x, shown_.width, scale)),
      rows_(pixels_under(shown_.y, shown_.height, scale)), line_(columns_.size()) {}

Canvas Zoom::canvas() {
    Canvas lent(image_);
    lent.zoom_ = this;
    return lent;
}

void Zoom::finish() {
    enlarge(image_.area(), {.source = image_.pixels().data(), .source_stride = image_.size().width},
            {});
}

void Zoom::paint(const Block& block, const Paint& paint) {
    const auto offset = static_cast<int>(block.target - image_.pixels().data());
    const int width = image_.size().width;
    const Area area{offset % width, offset / width, block.width, block.height};
    flush(area);
    enlarge(area, block, paint);
}

void Zoom::fill(Area area, Color color, Blend blend) {
    flush(area);
    target_.fill_rect(on_target(area), color, blend);
}

Area Zoom::on_target(Area area) const {
    const auto first = [](const std::vector<int>& under, int pixel) {
        return static_cast<int>(std::ranges::lower_bound(under, pixel) - under.begin());
    };
    const Point low{first(columns_, area.x), first(rows_, area.y)};
    const Point high{first(columns_, area.right()), first(rows_, area.bottom())};
    return Area::of(shown_.corner() + low, {high.x - low.x, high.y - low.y});
}

void Zoom::flush(Area area) {
    enlarge(area, {.source = image_.row(area.y) + area.x, .source_stride = image_.size().width},
            {});
    Canvas(image_).clipped(area).clear();
}

void Zoom::enlarge(Area area, const Block& source, const Paint& paint) {
    const Area to = on_target(area);
    if (to.empty()) return;
    const int* columns = columns_.data() + (to.x - shown_.x);
    const int* rows = rows_.data() + (to.y - shown_.y);
    const Point corner = to.corner() - target_.camera_;
    for (int y = 0, alike = 0; y < to.height; y += alike) {
        for (alike = 1; y + alike < to.height && rows[y + alike] == rows[y];) ++alike;
        const Pixel* from = source.source + (rows[y] - area.y) * source.source_stride;
        Pixel* line = line_.data();
        for (int x = 0; x < to.width; ++x)
            line[x] = from[source.mirrored ? area.right() - 1 - columns[x] : columns[x] - area.x];
        target_.paint({.target = target_.target_->row(corner.y + y) + corner.x,
                       .source = line,
                       .target_stride = target_.size().width,
                       .width = to.width,
                       .height = alike},
                      paint);
    }
}

} // namespace troupe::detail
