#pragma once

#include <troupe/gfx/canvas.hpp>

#include <functional>
#include <memory>

// Effects for `Canvas::apply`. Lengths are in pixels, and patterns are fixed to the canvas's own
// coordinates, so they move with the world. A setting outside its range is held to it.
namespace troupe::effects {

/// Gives each colour another, and leaves alpha alone. It tells 64 levels of each channel apart.
/// Making one takes some milliseconds, so keep it. Copies share the table.
class ColorTable {
public:
    explicit ColorTable(const std::function<Color(Color)>& change);
    /// From a LUT strip, as painting programs export them: squares side by side, such as 256x16 px,
    /// with red across each, green down, and blue from square to square. Refuses any other shape.
    explicit ColorTable(const Picture& strip);
    /// Each colour becomes the nearest of these. Refuses an empty list.
    static ColorTable nearest(const std::vector<Color>& colors);
    /// Black becomes the first of these and white the last, with a gradient through the others.
    /// Refuses an empty list.
    static ColorTable ramp(const std::vector<Color>& colors);

    /// The same table, mixed with the colours as they were: 0 changes nothing, and 1 is all of it.
    ColorTable mixed(double amount) const;
    void apply(PixelRows rows) const;

private:
    std::shared_ptr<const std::vector<Pixel>> table_;
    double amount_ = 1;

    TROUPE_FIELDS(amount_)
};

struct Blur {
    /// How far a pixel spreads, up to 256.
    int radius = 3;

    static constexpr bool moves_pixels = true;
    void apply(PixelRows rows) const;
};

/// A halo round all that is bright.
struct Bloom {
    /// Only what a channel has above this shines, from 0 to 1.
    double threshold = 0.6;
    /// Up to 256.
    int radius = 7;
    /// Up to 16.
    double strength = 1;

    void apply(PixelRows rows) const;
};

/// Moves each row sideways along a sine: water, heat, a dream.
struct Wave {
    /// In whole waves. Raise it in each tick, and they travel upward.
    double phase = 0;
    double amplitude = 2;
    /// From crest to crest.
    double length = 24;

    static constexpr bool moves_pixels = true;
    void apply(PixelRows rows) const;
};

/// Each square takes the colour of its middle.
struct Pixelate {
    int size = 4;

    static constexpr bool moves_pixels = true;
    void apply(PixelRows rows) const;
};

/// Colours each pixel of the background that has something else beside, above or below it.
struct Outline {
    Color color = black;
    Color background = transparent;

    void apply(PixelRows rows) const;
};

} // namespace troupe::effects
