#include <troupe/gfx/effects.hpp>

#include "gfx/effect_kernels.hpp"
#include "gfx/paint.hpp"
#include "gfx/scratch.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/trig.hpp>

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace troupe::effects {

using namespace troupe::detail;

namespace {

constexpr int widest_blur = 256;

Color color_between(Color from, Color to, double share) {
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>(rounded(a + (b - a) * share));
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

/// The colour that far, from 0 to 255, along `count` stops.
template <class Stop>
Color along_stops(int count, double place, Stop stop) {
    const double exact = place * (count - 1) / 255;
    const int below = std::min(static_cast<int>(exact), count - 1);
    return color_between(stop(below), stop(std::min(below + 1, count - 1)), exact - below);
}

std::function<Color(Color)> reader_of_strip(const Picture& strip) {
    const int side = strip.size().height;
    if (side < 2 || strip.size().width != side * side) {
        throw Error(fmt::format("a colour table's picture is a row of as many squares as each has "
                                "pixels a side, such as 256x16 px; this one is {}x{} px",
                                strip.size().width, side));
    }
    return [&strip, side](Color color) {
        return along_stops(side, color.b, [&](int blue) {
            return along_stops(side, color.g, [&](int green) {
                return along_stops(side, color.r, [&](int red) {
                    return strip.image()->at(strip.area().corner() +
                                             Point{blue * side + red, green});
                });
            });
        });
    };
}

/// Rows of that size in the scratch, each on a cache line.
PixelRows rows_in(ScratchBuffer<Pixel>& scratch, Size size) {
    const std::ptrdiff_t stride = (size.width + 15) & ~15;
    return {scratch.take(std::int64_t{stride} * size.height), stride, Area::of({}, size)};
}

// Blurs sideways and downward with a kernel of three taps, `step` apart. The edges repeat.
void smooth_once(PixelRows rows, int step) {
    thread_local ScratchBuffer<Pixel> scratch;
    const auto [width, height] = rows.area.size();
    // Only the rows within a step of the one being written are kept, so they stay in the cache.
    const int kept = std::min(2 * step + 1, height);
    const PixelRows ring = rows_in(scratch, {width + 2 * step, kept + 1});
    const auto smoothed = [&](int y) {
        return ring.row(std::clamp(y, 0, height - 1) % kept).data();
    };
    Pixel* padded = ring.row(kept).data() + step;
    for (int y = 0; y < height + step; ++y) {
        if (y < height) {
            const std::span<const Pixel> row = rows.row(y);
            std::fill_n(padded - step, step, row.front());
            std::fill_n(std::ranges::copy(row, padded).out, step, row.back());
            smooth_row(smoothed(y), width, padded - step, padded, padded + step);
        }
        if (y < step) continue;
        smooth_row(rows.row(y - step).data(), width, smoothed(y - 2 * step), smoothed(y - step),
                   smoothed(y));
    }
}

} // namespace

ColorTable::ColorTable(const std::function<Color(Color)>& change) {
    constexpr int entries = table_levels * table_levels * table_levels;
    const auto channel = [](int index) {
        return static_cast<std::uint8_t>(index % table_levels * 255 / (table_levels - 1));
    };
    std::vector<Pixel> table(entries);
    for (int i = 0; i < entries; ++i) {
        const Color color{channel(i), channel(i / table_levels),
                          channel(i / table_levels / table_levels)};
        table[i] = to_pixel(change(color).with_alpha(255));
    }
    table_ = std::make_shared<const std::vector<Pixel>>(std::move(table));
}

ColorTable::ColorTable(const Picture& strip) : ColorTable(reader_of_strip(strip)) {}

ColorTable ColorTable::nearest(const std::vector<Color>& colors) {
    if (colors.empty()) throw Error("ColorTable::nearest needs at least one colour");
    return ColorTable([&](Color color) {
        return std::ranges::min(colors, {}, [&](Color other) {
            const auto squared = [](int apart) { return apart * apart; };
            return 3 * squared(color.r - other.r) + 4 * squared(color.g - other.g) +
                   2 * squared(color.b - other.b);
        });
    });
}

ColorTable ColorTable::ramp(const std::vector<Color>& colors) {
    if (colors.empty()) throw Error("ColorTable::ramp needs at least one colour");
    std::array<Color, 256> shades{};
    for (int i = 0; i < 256; ++i)
        shades[i] =
            along_stops(static_cast<int>(colors.size()), i, [&](int n) { return colors[n]; });
    return ColorTable([&](Color c) { return shades[(77 * c.r + 150 * c.g + 29 * c.b) >> 8]; });
}

ColorTable ColorTable::mixed(double amount) const {
    ColorTable copy = *this;
    copy.amount_ = amount;
    return copy;
}

void ColorTable::apply(PixelRows rows) const {
    const int amount = std::min(rounded(amount_ * 256), 256);
    for (int y = 0; amount > 0 && y < rows.area.height; ++y)
        look_up_row(rows.row(y).data(), rows.area.width, table_->data(), amount);
}

// Steps that halve add up to a smooth tent, in few passes.
void Blur::apply(PixelRows rows) const {
    for (int left = std::min(radius, widest_blur); left > 0; left /= 2)
        smooth_once(rows, (left + 1) / 2);
}

void Bloom::apply(PixelRows rows) const {
    thread_local ScratchBuffer<Pixel> scratch;
    const auto [width, height] = rows.area.size();
    const int floor = std::clamp(rounded(threshold * 255), 0, 255);
    const int gain = std::min(rounded(strength * 256), 16 * 256);
    if (gain <= 0 || floor == 255) return;
    const int stretch = std::min(255 * 256 / (255 - floor), 32767);
    const PixelRows halo = rows_in(scratch, {width, height});
    for (int y = 0; y < height; ++y) {
        std::ranges::fill(halo.row(y), 0);
        add_excess_to_row(halo.row(y).data(), width, rows.row(y).data(), floor, stretch);
    }
    Blur{radius}.apply(halo);
    for (int y = 0; y < height; ++y)
        add_excess_to_row(rows.row(y).data(), width, halo.row(y).data(), 0, gain);
}

void Wave::apply(PixelRows rows) const {
    const int most = rows.area.width - 1;
    for (int y = 0; y < rows.area.height; ++y) {
        const double waves = (rows.area.y + y) / length + phase;
        if (!std::isfinite(waves)) return;
        const double swing = amplitude * sine(2 * pi * (waves - std::floor(waves)));
        const int shift = std::clamp(rounded(swing), -most, most);
        const std::span<Pixel> row = rows.row(y);
        if (shift > 0) {
            const Pixel edge = row.front();
            std::fill(row.begin(), std::shift_right(row.begin(), row.end(), shift), edge);
        } else if (shift < 0) {
            const Pixel edge = row.back();
            std::fill(std::shift_left(row.begin(), row.end(), -shift), row.end(), edge);
        }
    }
}

void Pixelate::apply(PixelRows rows) const {
    if (size <= 1) return;
    const int side = std::min(size, max_image_side);
    const auto [width, height] = rows.area.size();
    const int first_left = -floor_mod(rows.area.x, side);
    for (int top = -floor_mod(rows.area.y, side); top < height; top += side) {
        const int middle = std::clamp(top + side / 2, 0, height - 1);
        const std::span<Pixel> row = rows.row(middle);
        for (int left = first_left; left < width; left += side) {
            const Pixel color = row[std::clamp(left + side / 2, 0, width - 1)];
            std::fill(row.begin() + std::max(left, 0), row.begin() + std::min(left + side, width),
                      color);
        }
        for (int y = std::max(top, 0); y < std::min(top + side, height); ++y) {
            if (y != middle) std::ranges::copy(row, rows.row(y).begin());
        }
    }
}

void Outline::apply(PixelRows rows) const {
    thread_local ScratchBuffer<Pixel> scratch;
    const auto [width, height] = rows.area.size();
    const Pixel blank = to_pixel(background);
    const Pixel ink = blended(to_pixel(color), blank, Blend::normal);
    // Two rows as they were, by turns, and one that is blank.
    const PixelRows kept = rows_in(scratch, {width + 2, 3});
    for (int i = 0; i < 3; ++i) std::ranges::fill(kept.row(i), blank);
    const auto inside = [&](int index) { return kept.row(index).data() + 1; };
    for (int y = 0; y < height; ++y) {
        std::ranges::copy(rows.row(y), inside(y % 2));
        outline_row(rows.row(y).data(), width, inside(1 - y % 2), inside(y % 2),
                    y + 1 < height ? rows.row(y + 1).data() : inside(2), blank, ink);
    }
}

} // namespace troupe::effects
