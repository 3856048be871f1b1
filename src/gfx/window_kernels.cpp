// Turned pictures without gathering. Unless a picture is much shrunk, a patch of 4x4 target pixels
// takes them all from one window of 8x8 in the source. Where a vector holds a whole patch, a few
// shuffles of the window's rows fill it.
#include "gfx/kernels.hpp"

#include <array>
#include <bit>
#include <cstdlib>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/window_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gfx/vector_paint.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {

#if HWY_TARGET <= HWY_AVX3
namespace {

constexpr int patch_side = 4;
constexpr int window_side = 8;
constexpr int block_side = 32; // its 64 patches are placed together, and then drawn

using Ints = hn::FixedTag<int, patch_side * patch_side>;
using IntVector = hn::Vec<Ints>;

/// The low 32 bits, in each lane.
HWY_INLINE IntVector all(std::int64_t value) { return hn::Set(Ints(), static_cast<int>(value)); }

/// Along one side of the source, where the window of each patch lies.
class WindowAxis {
public:
    WindowAxis(Gradient gradient, int side)
        : gradient_(gradient), side_(side),
          back_(std::min<Fixed>(gradient.per_column, 0) + std::min<Fixed>(gradient.per_row, 0)),
          forth_(gradient.per_column + gradient.per_row - back_) {}

    /// The most source pixels that a patch falls on.
    int needed() const { return static_cast<int>(spread() >> coarse_bits) + 2; }

    bool misses_block(int x, int y) const {
        const Fixed corner = gradient_.from(x, y).start;
        return corner + block_side * forth_ < 0 ||
               corner + block_side * back_ >= Fixed{side_} << fraction_bits;
    }

    /// What those columns and rows add to the coordinate, without its lowest bits if any are
    /// dropped.
    HWY_INLINE IntVector steps(IntVector x, IntVector y, int dropped = 0) const {
        return hn::Add(hn::Mul(x, all(gradient_.per_column >> dropped)),
                       hn::Mul(y, all(gradient_.per_row >> dropped)));
    }

    struct Windows {
        IntVector first;    // pixel
        IntVector start;    // the coordinate of the patch's corner, counted from there
        hn::Mask<Ints> hit; // whether the patch may fall on the picture
    };

    /// For the patches with those corners. Each window has that length and is inside the picture.
    HWY_INLINE Windows windows(IntVector x, IntVector y, int length) const {
        const IntVector least =
            hn::Add(steps(x, y, dropped_bits),
                    all((gradient_.start + (patch_side - 1) * back_) >> dropped_bits));
        const IntVector first =
            hn::Min(hn::Max(hn::ShiftRight<coarse_bits>(least), all(0)), all(side_ - length));
        return {first,
                hn::Sub(hn::Add(steps(x, y), all(gradient_.start)),
                        hn::ShiftLeft<fraction_bits>(first)),
                hn::And(hn::Gt(least, all(-spread())), hn::Lt(least, all(side_ << coarse_bits)))};
    }

private:
    // Windows are placed with a shorter fraction, which leaves room in a lane for the whole part.
    static constexpr int coarse_bits = 16;
    static constexpr int dropped_bits = fraction_bits - coarse_bits;

    // Over a patch, with what the dropped bits may come to over a square.
    Fixed spread() const {
        return ((patch_side - 1) * (forth_ - back_) >> dropped_bits) + Fixed{2} * side_of_square +
               2;
    }

    Gradient gradient_;
    int side_;
    Fixed back_; // the most that a step across and a step down take away
    Fixed forth_;
};

/// Those of one block, row by row.
struct alignas(64) Patches {
    std::array<int, 64> target; // offsets of their corners
    std::array<int, 64> window;
    std::array<int, 64> u;
    std::array<int, 64> v;
    std::array<int, 64> lanes; // a bit for each pixel to draw
    std::uint64_t hit;
};

// A vector of several rows of that width.
template <std::size_t Width, class D>
HWY_INLINE auto load_rows(D d, const Pixel* from, std::ptrdiff_t stride) {
    if constexpr (hn::MaxLanes(D()) == Width) {
        return hn::LoadU(d, from);
    } else {
        const hn::Half<D> half;
        const Pixel* later = from + hn::Lanes(half) / Width * stride;
        return hn::Combine(d, load_rows<Width>(half, later, stride),
                           load_rows<Width>(half, from, stride));
    }
}

template <std::size_t Width, class D, class V>
HWY_INLINE void store_rows(D d, V pixels, Pixel* to, std::ptrdiff_t stride) {
    if constexpr (hn::MaxLanes(D()) == Width) {
        hn::StoreU(pixels, d, to);
    } else {
        const hn::Half<D> half;
        Pixel* later = to + hn::Lanes(half) / Width * stride;
        store_rows<Width>(half, hn::LowerHalf(half, pixels), to, stride);
        store_rows<Width>(half, hn::UpperHalf(half, pixels), later, stride);
    }
}

class WindowPainter {
public:
    WindowPainter(const Target& target, const Turned& source)
        : target_(target), source_(source), u_(source.u, source.size.width),
          v_(source.v, source.size.height), columns_(std::min(window_side, source.size.width)),
          rows_((v_.needed() + 1) & -2) {}

    bool suits() const {
        return u_.needed() <= window_side && rows_ <= std::min(window_side, source_.size.height) &&
               std::min(target_.room, target_.height) >= patch_side;
    }

    HWY_INLINE void paint(const Paint& paint) const {
        for (int top = 0; top < target_.height; top += block_side) {
            for (int left = 0; left < target_.width; left += block_side) {
                if (u_.misses_block(left, top) || v_.misses_block(left, top)) continue;
                Patches patches; // NOLINT(*-member-init): as much is filled as is used
                place(patches, left, top);
                with_operation(paint, source_.coverage,
                               [&](auto operation) HWY_ATTR { draw(patches, operation); });
            }
        }
    }

private:
    // A patch that would overhang the clip moves back in, and leaves out what another has drawn.
    HWY_INLINE void place(Patches& patches, int left, int top) const {
        const Ints d;
        const IntVector lane = hn::Iota(d, 0);
        const IntVector from_x = hn::Add(all(left), hn::ShiftLeft<2>(hn::And(lane, all(7))));
        const IntVector x = hn::Min(from_x, all(target_.room - patch_side));
        const auto is_shown = hn::Lt(from_x, all(target_.width));
        const auto columns_before = [&](IntVector end) HWY_ATTR {
            return hn::Sub(all(0x1111) << hn::Min(hn::Sub(end, x), all(patch_side)), all(0x1111));
        };
        const IntVector columns =
            hn::Xor(columns_before(from_x), columns_before(hn::Max(from_x, all(target_.width))));
        IntVector from_y = hn::Add(all(top), hn::ShiftLeft<2>(hn::ShiftRight<3>(lane)));
        std::uint64_t hits = 0;
        for (int i = 0; i < 2 * std::min(block_side, target_.height - top); i += 16) {
            const IntVector y = hn::Min(from_y, all(target_.height - patch_side));
            const auto u = u_.windows(x, y, columns_);
            const auto v = v_.windows(x, y, rows_);
            hn::Store(hn::Add(x, hn::Mul(y, all(target_.stride))), d, &patches.target[i]);
            hn::Store(hn::Add(u.first, hn::Mul(v.first, all(source_.stride))), d,
                      &patches.window[i]);
            hn::Store(u.start, d, &patches.u[i]);
            hn::Store(v.start, d, &patches.v[i]);
            hn::Store(columns << hn::ShiftLeft<2>(hn::Sub(from_y, y)), d, &patches.lanes[i]);
            const auto shown = hn::And(is_shown, hn::Lt(from_y, all(target_.height)));
            std::uint16_t hit = 0;
            hn::StoreMaskBits(d, hn::And(shown, hn::And(u.hit, v.hit)),
                              reinterpret_cast<std::uint8_t*>(&hit));
            hits |= std::uint64_t{hit} << i;
            from_y = hn::Add(from_y, all(2 * patch_side));
        }
        patches.hit = hits;
    }

    // Coordinates wrap at 16 pixels, so those on either side of a window are beyond its end.
    template <class Operation>
    HWY_INLINE void draw(const Patches& patches, const Operation operation) const {
        const hn::RebindToUnsigned<Ints> d;
        const IntVector x = hn::And(hn::Iota(Ints(), 0), all(patch_side - 1));
        const IntVector y = hn::ShiftRight<2>(hn::Iota(Ints(), 0));
        const IntVector u_steps = u_.steps(x, y);
        const IntVector v_steps = v_.steps(x, y);
        const auto before = [&](auto coordinate, int end) HWY_ATTR {
            return hn::Lt(coordinate, hn::Set(d, static_cast<Pixel>(end) << fraction_bits));
        };
        // Or else a store to a pixel could be one to these.
        const Pixel* const from = source_.corner;
        const std::ptrdiff_t from_stride = source_.stride;
        Pixel* const corner = target_.corner;
        const std::ptrdiff_t stride = target_.stride;
        for (std::uint64_t left = patches.hit; left != 0; left &= left - 1) {
            const int i = std::countr_zero(left);
            const auto u = hn::BitCast(d, hn::Add(u_steps, all(patches.u[i])));
            const auto v = hn::BitCast(d, hn::Add(v_steps, all(patches.v[i])));
            const auto order = hn::IndicesFromVec(d, hn::OrAnd(hn::ShiftRight<fraction_bits>(u),
                                                               hn::ShiftRight<fraction_bits - 3>(v),
                                                               hn::Set(d, window_side)));
            auto pixels = hn::Zero(d);
            for (int row = window_side - 2; row >= 0; row -= 2) {
                if (row >= rows_) continue;
                const auto two_rows = load_rows<window_side>(
                    d, from + patches.window[i] + row * from_stride, from_stride);
                pixels = hn::IfThenElse(before(v, row + 2), hn::TableLookupLanes(two_rows, order),
                                        pixels);
            }
            const auto wanted =
                hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&patches.lanes[i]));
            pixels = hn::IfThenElseZero(hn::And(wanted, before(u, columns_)), pixels);
            Pixel* to = corner + patches.target[i];
            const auto under = load_rows<patch_side>(d, to, stride);
            store_rows<patch_side>(d, operation(d, pixels, under), to, stride);
        }
    }

    const Target& target_;
    const Turned& source_;
    WindowAxis u_;
    WindowAxis v_;
    int columns_; // of a window
    int rows_;
};

} // namespace

bool paint_windows(const Target& target, const Turned& source, const Paint& paint) {
    const WindowPainter painter(target, source);
    if (!painter.suits()) return false;
    painter.paint(paint);
    return true;
}

#else

bool paint_windows(const Target& /*target*/, const Turned& /*source*/, const Paint& /*paint*/) {
    return false;
}

#endif

} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::detail {

HWY_EXPORT(paint_windows);

bool paint_by_windows(const Target& target, const Turned& source, const Paint& paint) {
    return HWY_DYNAMIC_DISPATCH(paint_windows)(target, source, paint);
}

} // namespace troupe::detail
#endif
