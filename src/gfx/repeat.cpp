// Pictures repeated over an area.
#include <troupe/gfx/canvas.hpp>

#include "gfx/paint.hpp"
#include "gfx/scratch.hpp"
#include "gfx/variants.hpp"

#include <algorithm>
#include <array>

namespace troupe {

using namespace detail;

namespace {

// The side of a block of whole repeats that is worth a call, or else covers the span.
int side_of_block(int side, int span, int enough) {
    return side >= 16 ? side : (std::min(span, enough) + side - 1) / side * side;
}

void repeat_start(Pixel* pixels, std::int64_t done, std::int64_t count) {
    for (; done < count; done *= 2)
        std::copy_n(pixels, std::min(done, count - done), pixels + done);
}

// It lasts until the next call.
Pixels repeated(const Pixels& source, Size size) {
    thread_local ScratchBuffer<Pixel> buffer;
    Pixel* block = buffer.take(size.area());
    const std::ptrdiff_t stride = size.width;
    for (std::ptrdiff_t y = 0; y < source.size.height; ++y) {
        Pixel* row = block + y * stride;
        std::copy_n(source.corner + y * source.stride, source.size.width, row);
        repeat_start(row, source.size.width, stride);
    }
    repeat_start(block, source.size.height * stride, size.area());
    return {.corner = block, .stride = size.width, .size = size, .coverage = source.coverage};
}

} // namespace

void Canvas::repeat(const Picture& picture, Area area, const Style& style) {
    const Area shown = intersect(area, visible());
    if (shown.empty() || picture.coverage() == Coverage::none) return;
    const auto [width, height] = picture.size();
    Paint paint = paint_of(style);
    Pixels tile = picture.pixels();
    if (may_regroup(paint.blend)) {
        const Picture* variant = paint.palette != nullptr
                                     ? variant_of(picture, paint.palette, false, clip_.size())
                                     : nullptr;
        if (variant != nullptr) {
            tile = variant->pixels();
            paint.palette = nullptr;
        }
        const Size size{side_of_block(width, shown.width, 64),
                        side_of_block(height, shown.height, 16)};
        if (size != tile.size) tile = repeated(tile, size);
    }
    Canvas inside = clipped(area);
    const Style unmoved;
    const auto first = [](int from, int start, int step) {
        return from - static_cast<int>((std::int64_t{from} - start) % step);
    };
    const Point corner{first(shown.x, area.x, width), first(shown.y, area.y, height)};
    for (int y = corner.y; y < shown.bottom(); y += tile.size.height) {
        for (int x = corner.x; x < shown.right(); x += tile.size.width)
            inside.place(tile, to_vec(Point{x, y}), unmoved, paint);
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
            // A part looks at all its pixels, so it has no more than will fit.
            const Area part{x.from, y.from, std::min(x.length, x.span), std::min(y.length, y.span)};
            repeat(picture.part(part), {x.to, y.to, x.span, y.span}, style);
        }
    }
}

} // namespace troupe
