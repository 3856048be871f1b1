// Pictures pixel for pixel, and fills.
#include "gfx/kernels.hpp"

#include <array>
#include <type_traits>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/kernels.cpp"
#include <hwy/foreach_target.h>

#include "gfx/vector_paint.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {
namespace {

// Each reader gives the vector for a column and row of the target. Where fewer columns are left
// than it has lanes, the spare lanes may hold anything.

struct Forwards {
    const Pixel* left;
    std::ptrdiff_t stride;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y, int /*count*/) const {
        return hn::LoadU(d, left + y * stride + x);
    }
};

struct Backwards {
    const Pixel* right;
    std::ptrdiff_t stride;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y, int count) const {
        const auto pixels = hn::LoadU(d, right + y * stride - x - count);
        if constexpr (hn::MaxLanes(D()) > 1) {
            if (count == static_cast<int>(hn::Lanes(d))) return hn::Reverse(d, pixels);
            const hn::RebindToSigned<D> ints;
            const auto order = hn::Sub(hn::Set(ints, count - 1), hn::Iota(ints, 0));
            return hn::TableLookupLanes(pixels, hn::IndicesFromVec(d, hn::Abs(order)));
        }
        return pixels;
    }
};

/// Pictures that lie on each other, bottom first. Those above the first have no real alpha.
template <std::size_t Depth>
struct Piled {
    std::array<Forwards, Depth> layers;

    template <class D>
    HWY_INLINE auto operator()(D d, int x, std::ptrdiff_t y, int count) const {
        auto shown = layers[0](d, x, y, count);
        for (std::size_t i = 1; i < Depth; ++i) {
            const auto above = layers[i](d, x, y, count);
            shown = hn::IfThenElse(hn::Eq(above, hn::Zero(d)), shown, above);
        }
        return shown;
    }
};

struct Solid {
    Pixel color;

    template <class D>
    HWY_INLINE auto operator()(D d, int /*x*/, std::ptrdiff_t /*y*/, int /*count*/) const {
        return hn::Set(d, color);
    }
};

// All is passed by value below, or else a store to a pixel could be one to an argument.

// Covers the columns from `x` on, which are fewer than the widest vector has. Where there is room,
// that takes one strip of the narrowest vector that holds them.
template <std::size_t Most, class Reader, class Operation>
HWY_INLINE void cover_rest(const Target target, const Reader read, const Operation operation,
                           int x) {
    const hn::CappedTag<Pixel, Most> d;
    constexpr std::size_t narrower = Most > 4 ? Most / 2 : 1;
    const int lanes = static_cast<int>(hn::Lanes(d));
    while (target.width - x > (Most > 1 ? static_cast<int>(narrower) : 0) &&
           x + lanes <= target.room) {
        const int count = std::min(lanes, target.width - x);
        const auto wanted = hn::FirstN(d, static_cast<std::size_t>(count));
        for (std::ptrdiff_t y = 0; y < target.height; ++y) {
            const auto pixels = hn::IfThenElseZero(wanted, read(d, x, y, count));
            Pixel* to = target.corner + y * target.stride + x;
            if constexpr (std::is_same_v<Operation, Copy>) { // it is opaque, and so never zero
                put(d, Select(), pixels, to);
            } else {
                put(d, operation, pixels, to);
            }
        }
        x += lanes;
    }
    if constexpr (Most > 1) {
        if (x < target.width) cover_rest<narrower>(target, read, operation, x);
    }
}

template <class Reader, class Operation>
HWY_INLINE void cover(const Target target, const Reader read, const Operation operation) {
    const hn::CappedTag<Pixel, widest> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int end =
        target.width - static_cast<int>(static_cast<unsigned>(target.width) % hn::Lanes(d));
    const auto each_row = [&](int last) HWY_ATTR {
        for (std::ptrdiff_t y = 0; y < target.height; ++y) {
            Pixel* row = target.corner + y * target.stride;
            hwy::Prefetch(row + target.ahead);
            for (int x = 0; x < last; x += lanes) put(d, operation, read(d, x, y, lanes), row + x);
        }
    };
    // Most tiles and sprites are one or two vectors wide, and then the inner loop is half the cost.
    if (end == lanes) {
        each_row(lanes);
    } else if (lanes == 8 && end == 2 * lanes) {
        each_row(2 * lanes);
    } else if (end > 0) {
        each_row(end);
    }
    if (end < target.width) cover_rest<widest>(target, read, operation, end);
}

template <class Operation>
HWY_INLINE void cover(const Target target, const Block source, const Operation operation) {
    if (!source.mirrored) return cover(target, Forwards{source.corner, source.stride}, operation);
    cover(target, Backwards{source.corner + target.width, source.stride}, operation);
}

template <class Operation>
HWY_NOINLINE void draw(const Target& target, const Block& source, const Operation operation) {
    cover(target, source, operation);
}

// Draws an opaque picture together with up to three that come next and lie right on it, so that
// each pixel is stored once. Gives how many of those it took; with none, it has drawn nothing.
HWY_NOINLINE std::size_t draw_pile(const Target target, const Forwards bottom, Point shown_from,
                                   std::span<const Placed> pictures) {
    std::array<Forwards, 4> layers{bottom};
    std::size_t depth = 1;
    for (; depth < std::min(layers.size(), pictures.size()); ++depth) {
        const auto& [picture, at, flip_x, flip_y] = pictures[depth];
        if (at != pictures[0].at || picture == nullptr || flip_x || flip_y) break;
        const Pixels& above = picture->pixels();
        if (above.size != pictures[0].picture->size() || above.coverage == Coverage::soft) break;
        layers[depth] = {above.corner + std::ptrdiff_t{shown_from.y} * above.stride + shown_from.x,
                         above.stride};
    }
    if (depth == 2) cover(target, Piled<2>{{layers[0], layers[1]}}, Copy());
    // A picture that is laid on twice looks the same.
    if (depth > 2)
        cover(target, Piled<4>{{layers[0], layers[1], layers[2], layers[depth - 1]}}, Copy());
    return depth - 1;
}

} // namespace

void place_pictures(const Surface& surface, std::span<const Placed> pictures) {
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        const auto& [picture, at, flip_x, flip_y] = pictures[i];
        Area area;
        Block block;
        if (picture == nullptr ||
            !clip(surface, picture->pixels(), at, flip_x, flip_y, area, block))
            continue;
        Target target = surface.target(area);
        // Many at once are most often tiles, in rows.
        if (pictures.size() > 1) target.ahead = std::min(3 * area.width, target.room) - 1;
        const bool is_covered = i + 1 < pictures.size() && pictures[i + 1].at == at;
        if (is_covered && block.coverage == Coverage::opaque && !flip_x) {
            const Point shown_from = area.corner() + surface.camera - at;
            const std::size_t above =
                draw_pile(target, {block.corner, block.stride}, shown_from, pictures.subspan(i));
            i += above;
            if (above > 0) continue;
        }
        switch (block.coverage) {
        case Coverage::none: break;
        case Coverage::opaque: cover(target, block, Copy()); break;
        case Coverage::on_or_off: cover(target, block, Select()); break;
        case Coverage::soft: cover(target, block, Over()); break;
        }
    }
}
void paint_block(const Target& target, const Block& source, const Paint& paint) {
    with_operation(paint, source.coverage,
                   [&](auto operation) HWY_ATTR { draw(target, source, operation); });
}
void fill_pixels(const Target& target, Pixel color, Blend blend) {
    if (color == 0) return;
    if (blend == Blend::normal && color >> 24 == 255) return cover(target, Solid{color}, Copy());
    cover(target, Solid{color}, Mix{blend});
}

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::detail {

HWY_EXPORT(place_pictures);
HWY_EXPORT(paint_block);
HWY_EXPORT(fill_pixels);

void draw_pictures(const Surface& surface, std::span<const Placed> pictures) {
    HWY_DYNAMIC_DISPATCH(place_pictures)(surface, pictures);
}
void paint_target(const Target& target, const Block& source, const Paint& paint) {
    HWY_DYNAMIC_DISPATCH(paint_block)(target, source, paint);
}
void fill_target(const Target& target, Pixel color, Blend blend) {
    HWY_DYNAMIC_DISPATCH(fill_pixels)(target, color, blend);
}

} // namespace troupe::detail
#endif
