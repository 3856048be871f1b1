#pragma once

#include <troupe/core/random.hpp>
#include <troupe/gfx/canvas.hpp>

#include <algorithm>

// What the cases of drawing draw.
namespace troupe::bench {

inline Color art_color(int index) { return rgb(0x070b05U * static_cast<std::uint32_t>(index + 1)); }

/// A sheet of 32 ragged blobs in 32 colours, cut into its cells.
inline std::vector<Picture> blobs(int side, Coverage coverage = Coverage::on_or_off) {
    Random random(3);
    Image sheet({8 * side, 4 * side});
    const double radius = side / 2.0;
    for (int y = 0; y < sheet.size().height; ++y) {
        for (int x = 0; x < sheet.size().width; ++x) {
            const Vec2 arm{x % side + 0.5 - radius, y % side + 0.5 - radius};
            const double depth = radius - length(arm) + random.real(-0.5, 1);
            int alpha = coverage == Coverage::opaque || depth > 0 ? 255 : 0;
            if (coverage == Coverage::soft) alpha = std::clamp(rounded(depth * 64), 0, 255);
            sheet.set(
                {x, y},
                art_color(random.between(0, 31)).with_alpha(static_cast<std::uint8_t>(alpha)));
        }
    }
    const Picture whole(std::move(sheet));
    std::vector<Picture> pictures(32);
    for (int i = 0; Picture & picture : pictures) {
        picture = whole.cells({side, side}, {i % 8, i / 8});
        ++i;
    }
    return pictures;
}

/// Swaps all 32 of those colours.
inline Palette shifted_colors(int by) {
    Palette palette;
    for (int i = 0; i < 32; ++i) palette.swaps.push_back({art_color(i), art_color(i + by)});
    return palette;
}

} // namespace troupe::bench
