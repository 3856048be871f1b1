#include "gfx/cell_sampler.hpp"

#include "gfx/painting.hpp"

#include <utility>

namespace troupe::detail {

bool CellSampler::suits(const Canvas& canvas, Size cell, Blend blend) {
    if (!canvas.shrunk_ || canvas.blackened_ || !canvas.may_regroup(blend)) return false;
    const double scale = canvas.zoom_->scale();
    return static_cast<double>(cell.area()) * scale * scale <= 25;
}

CellSampler::CellSampler(const Canvas& canvas, int left, int columns, Size cell, const Style& style)
    : zoom_(*canvas.zoom_), camera_(canvas.camera_), cell_(cell),
      area_(intersect(canvas.clip_, {left - camera_.x, canvas.clip_.y, columns * cell.width,
                                     canvas.clip_.height})),
      paint_(paint_of(style)), swapper_(std::exchange(paint_.palette, nullptr)) {
    const Area shown = zoom_.on_target(area_);
    for (int column = shown.x; column < shown.right(); ++column) {
        const int x = zoom_.columns_.under[column] + camera_.x - left;
        first_samples_.resize(x / cell.width + 1, static_cast<int>(samples_.size()));
        samples_.push_back({x / cell.width, x % cell.width});
    }
    first_samples_.resize(columns + 1, static_cast<int>(samples_.size()));
}

Area CellSampler::shown_of_row(int top) const {
    return zoom_.on_target(intersect(area_, {area_.x, top - camera_.y, area_.width, cell_.height}));
}

void CellSampler::draw(int top, int first, std::span<const Flipped> pictures) {
    Area to = shown_of_row(top);
    to.x += first_samples_[first];
    to.width = first_samples_[first + pictures.size()] - first_samples_[first];
    if (to.empty()) return;

    const auto samples = std::span(samples_).subspan(first_samples_[first], to.width);
    const std::span band(band_.take(to.size().area()), to.size().area());
    Pixel* next = band.data();
    for (int row = to.y; row < to.bottom(); ++row) {
        const int y = zoom_.rows_.under[row] + camera_.y - top;
        for (const auto [cell, x] : samples) {
            const Flipped& picture = pictures[cell - first];
            *next++ = picture.corner[x * picture.per_column + y * picture.per_row];
        }
    }
    swapper_.apply(band);
    paint_target(Canvas(zoom_.image_).surface().target(to), Block{band.data(), to.width}, paint_);
}

} // namespace troupe::detail
