#pragma once

#include "gfx/shadows.hpp"
#include "gfx/zoom.hpp"

#include <memory>
#include <optional>

namespace troupe::detail {

/// One light, in a canvas's coordinates.
struct Lamp {
    Vec2 at{};
    /// Across and down.
    Vec2 radius{};
    Color color = white;
    double strength = 1;
    /// The whole angle, and that of its middle, as they would be if the light were round.
    double cone = 0;
    double turn = 0;
};

struct Shading {
    Color ambient = white;
    int bands = 0;
    double dither = 0;
    Walls walls{};
};

/// Adds up the light on each visible pixel of a canvas, and then multiplies the canvas by it. Under
/// a zoom it has the coarser of the two kinds of pixel.
class LightMap {
public:
    LightMap(const Canvas& canvas, const Shading& shading);
    LightMap(const LightMap&) = delete;
    LightMap& operator=(const LightMap&) = delete;
    ~LightMap();

    /// The canvas's pixels that it will light.
    Rect view() const;
    /// Holds all that could shade what is seen of the lamp. Empty if nothing of it is seen.
    Rect shaded_by(const Lamp& lamp) const;
    /// It may change the casters.
    void add(const Lamp& lamp, std::span<Caster> casters);

    /// Draw the scene again on these two: what glows on the first, and all else on the second.
    std::pair<Canvas, Canvas> glow_canvases();

    void finish();

private:
    struct Memory {
        ScratchBuffer<Pixel> light;
        ScratchBuffer<Pixel> row;
        ScratchBuffer<int> distances;
        Shadows shadows;
        Image glow;
    };

    /// Kept between frames. A stage that is drawn while another is being lit finds none.
    static std::unique_ptr<Memory>& spare_memory();
    Area square_of(const Lamp& lamp) const;
    Pixel* light_at(Point at) const;
    const Pixel* light_for_row(int row);
    void set_bands(LampRows& rows, Point corner) const;

    Canvas canvas_;
    Canvas target_; // just what is lit, of the canvas that it ends up on
    Shading shading_;
    double scale_ = 1; // from the canvas's coordinates to the map's
    Vec2 shift_;       // after that
    Area area_;
    Area shown_; // as the zoom counts them
    std::unique_ptr<Memory> memory_;
    Pixel* light_ = nullptr;
    std::ptrdiff_t stride_ = 0;
    bool glows_ = false;
    std::optional<Zoom> glow_zoom_;
};

} // namespace troupe::detail
