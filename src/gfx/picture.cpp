#include <troupe/gfx/picture.hpp>

#include <algorithm>
#include <utility>

namespace troupe {

Picture::Picture(Image image)
    : Picture(std::make_shared<const Image>(std::move(image)),
              {0, 0, max_image_side, max_image_side}) {}

Picture::Picture(std::shared_ptr<const Image> image, Area area) : image_(std::move(image)) {
    area = image_ ? intersect(area, image_->area()) : Area{};
    if (area.empty()) return;
    corner_ = area.corner();
    pixels_ = {image_->row(area.y) + area.x, image_->size().width, area.size()};

    Pixel in_all = ~Pixel{0};
    Pixel partial = 0;
    Point first{area.width, area.height}; // of the ink
    Point end;
    for (int y = 0; y < area.height; ++y) {
        const Pixel* row = image_->row(area.y + y) + area.x;
        Pixel in_row = 0;
        for (const Pixel pixel : std::span(row, area.width)) {
            in_all &= pixel;
            in_row |= pixel;
            partial |= ((pixel >> 24) + 1) & 0xfe; // zero for an alpha of 0 or 255
        }
        if (in_row == 0) continue;
        int left = 0;
        int right = area.width;
        while (left < first.x && row[left] == 0) ++left;
        while (right > end.x && row[right - 1] == 0) --right;
        first = {left, std::min(first.y, y)};
        end = {right, y + 1};
    }
    pixels_.blank_above = static_cast<std::int16_t>(first.y);
    pixels_.blank_below = static_cast<std::int16_t>(area.height - end.y);
    pixels_.blank_left = static_cast<std::int16_t>(first.x);
    pixels_.blank_right = static_cast<std::int16_t>(area.width - end.x);
    if (end.y == 0) return;
    pixels_.coverage = partial != 0 ? Coverage::soft : Coverage::on_or_off;
    if (in_all >> 24 == 255) pixels_.coverage = Coverage::opaque;
}

Picture Picture::part(Area area) const {
    return {image_, intersect(area, Area::of({}, size())).moved(corner_)};
}

Picture Picture::cells(Size cell, Point first, Size count) const {
    const auto times = [](int a, int b) { return rounded(1.0 * a * b); };
    return part({times(first.x, cell.width), times(first.y, cell.height),
                 times(count.width, cell.width), times(count.height, cell.height)});
}

} // namespace troupe
