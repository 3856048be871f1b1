#pragma once

#include "gfx/palette.hpp"
#include "gfx/screen.hpp"
#include "gfx/zoom.hpp"

#include <type_traits>

// How a source reaches a canvas's image.
namespace troupe {

inline detail::Surface Canvas::surface() const {
    return {target_->pixels().data(), target_->size().width, clip_, camera_};
}

inline void Canvas::prepare(Area area, Blend blend) const {
    if (blend != Blend::normal && screen_ != nullptr) screen_->merge_under(*target_, area, blend);
}

template <class Source>
inline void Canvas::paint(Area area, const Source& source, const detail::Paint& paint) {
    using namespace detail;
    if (blackened_) return paint_black(area, source, paint);
    prepare(area, paint.blend);
    if (paint.palette == nullptr) {
        if (is_direct(paint.blend)) return paint_target(surface().target(area), source, paint);
        if constexpr (std::is_same_v<Source, Block>) return zoom_->paint(area, source, paint);
    }
    paint_in_bands(area, source, paint);
}

template <class Source>
void Canvas::paint_black(Area area, const Source& source, detail::Paint paint) {
    if (paint.blend != Blend::multiply) {
        paint.tint &= 0xff000000;
        paint.flash = 0;
    }
    Canvas plain = *this;
    plain.blackened_ = false;
    plain.paint(area, source, paint);
}

// A palette and a zoom both need the source as a block, so it is drawn into one.
template <class Source>
void Canvas::paint_in_bands(Area area, const Source& source, const detail::Paint& paint) {
    using namespace detail;
    Paint rest = paint;
    rest.palette = nullptr;
    // Not an image, since a view that is zoomed out may be wider than those can be.
    const int stride = area.width + most_lanes;
    // Row by row is slow, and pays only where most rows are left out.
    const bool skips_rows = shrunk_ && zoom_->scale() < 0.25;
    const int rows = skips_rows ? 1 : std::min(area.height, 32);
    std::vector<Pixel> band(static_cast<std::size_t>(stride) * static_cast<std::size_t>(rows));
    ColorSwapper swapper(paint.palette);
    for (int y = 0; y < area.height; y += rows) {
        if (skips_rows && !zoom_->keeps_row(area.y + y)) continue;
        const int height = std::min(rows, area.height - y);
        std::ranges::fill(band, 0);
        paint_target({band.data(), stride, area.width, height, stride}, source.below(y), {});
        swapper.apply(band);
        const Area part{area.x, area.y + y, area.width, height};
        const Block block{band.data(), stride};
        if (is_direct(rest.blend)) {
            paint_target(surface().target(part), block, rest);
        } else {
            zoom_->paint(part, block, rest);
        }
    }
}

} // namespace troupe
