#include <troupe/gfx/picture.hpp>

#include <utility>

namespace troupe {

Picture::Picture(Image image)
    : Picture(std::make_shared<const Image>(std::move(image)),
              {0, 0, max_image_side, max_image_side}) {}

Picture::Picture(std::shared_ptr<const Image> image, Area area)
    : area_(image ? intersect(area, image->area()) : Area{}), image_(std::move(image)) {
    if (area_.empty()) return;
    stride_ = image_->size().width;
    corner_ = image_->row(area_.y) + area_.x;

    Pixel in_all = ~Pixel{0};
    Pixel partial = 0;
    bool inked = false;
    for (int y = 0; y < area_.height; ++y) {
        Pixel in_row = 0;
        for (const Pixel pixel : std::span(image_->row(area_.y + y) + area_.x, area_.width)) {
            in_all &= pixel;
            in_row |= pixel;
            partial |= ((pixel >> 24) + 1) & 0xfe; // zero for an alpha of 0 or 255
        }
        inked = inked || in_row != 0;
        blank_above_ += inked ? 0 : 1;
        blank_below_ = in_row != 0 ? 0 : blank_below_ + 1;
    }
    if (!inked) return;
    coverage_ = partial != 0 ? Coverage::soft : Coverage::on_or_off;
    if (in_all >> 24 == 255) coverage_ = Coverage::opaque;
}

Picture Picture::part(Area area) const {
    return {image_, intersect(area, Area::of({}, size())).moved(area_.corner())};
}

Picture Picture::cells(Size cell, Point first, Size count) const {
    const auto times = [](int a, int b) { return rounded(1.0 * a * b); };
    return part({times(first.x, cell.width), times(first.y, cell.height),
                 times(count.width, cell.width), times(count.height, cell.height)});
}

} // namespace troupe
