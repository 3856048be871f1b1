#pragma once

#include <troupe/gfx/style.hpp>

#include <array>
#include <span>

namespace troupe::detail {

/// A see-through pixel matches a colour if it is that colour at its own alpha.
inline Pixel swapped(Pixel packed, const Palette& palette) {
    const auto alpha = static_cast<std::uint8_t>(packed >> 24);
    for (const auto& [from, to] : palette.swaps) {
        // Red alone rules out most.
        if (multiply(from.r, alpha) == (packed & 255) && to_pixel(from.with_alpha(alpha)) == packed)
            return to_pixel(to.with_alpha(multiply(to.a, alpha)));
    }
    return packed;
}

/// Pixel art has few colours, so this remembers what became of each.
class ColorSwapper {
public:
    /// The palette may be null.
    explicit ColorSwapper(const Palette* palette) : palette_(palette) {}

    void apply(std::span<Pixel> pixels) {
        if (palette_ == nullptr) return;
        for (Pixel& each : pixels) {
            Known& known = known_[each * 0x9e3779b1 >> 24];
            if (known.from != each) known = {each, swapped(each, *palette_)};
            each = known.to;
        }
    }

private:
    struct Known {
        Pixel from = 0;
        Pixel to = 0;
    };

    const Palette* palette_;
    std::array<Known, 256> known_{};
};

} // namespace troupe::detail
