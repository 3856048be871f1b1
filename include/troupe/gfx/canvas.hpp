#pragma once

#include <troupe/gfx/font.hpp>
#include <troupe/gfx/picture.hpp>
#include <troupe/gfx/style.hpp>

#include <span>
#include <string_view>

namespace troupe {

namespace detail {
class CellSampler;
class DrawScope;
class LightMap;
struct Paint;
class Screen;
class Scroll;
struct Surface;
class TextPainter;
class Zoom;
} // namespace detail

/// Pixels of a canvas, lent to an effect.
struct PixelRows {
    Pixel* corner = nullptr;
    std::ptrdiff_t stride = 0; ///< in pixels
    /// In the canvas's own coordinates.
    Area area{};

    /// Counted from 0. Unchecked.
    std::span<Pixel> row(int index) const {
        return {corner + index * stride, static_cast<std::size_t>(area.width)};
    }
};

/// Draws into an image, with the same pixels on every machine. Drawing never fails: it clips.
/// A canvas is a small view, and the image must outlive it and keep its size.
class Canvas {
public:
    explicit Canvas(Image& target) : Canvas(target, target.size()) {}

    /// Of the image.
    Size size() const { return size_; }
    /// The places that can be drawn on, in this canvas's own coordinates.
    Area visible() const { return clip_.moved(camera_); }

    /// A canvas that draws that point where this one draws (0, 0).
    Canvas seen_from(Point camera) const;
    /// A canvas that draws only inside the area.
    Canvas clipped(Area area) const;
    /// A canvas over the same place with `Settings::detail` times as many pixels a side, for fine
    /// text. It lies over what has been drawn here so far, and under what is drawn here later.
    /// Refused in a render hook. On an image of the game's own, it is this canvas.
    Canvas detailed() const;

    /// Replaces all that is visible, alpha too.
    void clear(Color color = transparent);

    /// With its top left corner there.
    void draw(const Picture& picture, Point at);
    /// With the style's pivot there.
    void draw(const Picture& picture, Point at, const Style& style);
    /// The same as a style with only a flip, and quicker.
    void draw_flipped(const Picture& picture, Point at, Flip flip);
    /// In order. For many small pictures, such as rows of tiles, this is quicker than a call for
    /// each.
    void draw(std::span<const Placed> pictures);
    /// At a place between pixels, which matters to a picture that is scaled or turned.
    void draw_exact(const Picture& picture, Vec2 at, const Style& style);
    /// Another image than the canvas's own.
    void draw(const Image& image, Point at, const Style& style = {});
    /// Repeats a picture over an area, from its top left corner. Uses only the style's colours.
    void repeat(const Picture& picture, Area area, const Style& style = {});
    /// A nine-slice panel: the picture's corners as they are, and its edges and `center` repeated.
    void panel(const Picture& picture, Area center, Area area, const Style& style = {});

    // Each shape draws each of its pixels once, so a see-through one is even.

    void dot(Point at, Color color, Blend blend = Blend::normal);
    /// Includes both ends.
    void line(Point from, Point to, Color color, Blend blend = Blend::normal);
    /// An outline one pixel wide, inside the area.
    void rect(Area area, Color color, Blend blend = Blend::normal);
    void fill_rect(Area area, Color color, Blend blend = Blend::normal);
    /// `2 * radius + 1` pixels across.
    void circle(Point center, int radius, Color color, Blend blend = Blend::normal);
    void fill_circle(Point center, int radius, Color color, Blend blend = Blend::normal);
    /// Lines from corner to corner, and back to the first.
    void polygon(std::span<const Point> corners, Color color, Blend blend = Blend::normal);
    /// The pixels whose centres are inside, by the even-odd rule. Corners lie between pixels, so
    /// polygons that share an edge fit with no gap or overlap.
    void fill_polygon(std::span<const Point> corners, Color color, Blend blend = Blend::normal);

    /// UTF-8, with the top of the first line at `at`.
    void text(Point at, std::string_view text, const TextStyle& style = {});

    /// Changes all that is visible. The effect is one of effects.hpp, any type with an
    /// `apply(PixelRows) const`, or a function that is given each row and the place where it
    /// begins: `(std::span<Pixel> row, Point at)`. A type with a member `moves_pixels` also moves
    /// the glow of a lit stage.
    template <class Effect>
    void apply(const Effect& effect) {
        if (blackened_ && !requires { Effect::moves_pixels; }) return;
        const PixelRows rows = lend_pixels();
        if (rows.area.empty()) return;
        if constexpr (requires { effect.apply(rows); }) {
            effect.apply(rows);
        } else {
            for (int y = 0; y < rows.area.height; ++y)
                effect(rows.row(y), rows.area.corner() + Point{0, y});
        }
    }
    /// Only inside the area, and as if there were nothing outside it.
    template <class Effect>
    void apply(const Effect& effect, Area area) {
        clipped(area).apply(effect);
    }

private:
    friend class detail::CellSampler;
    friend class detail::DrawScope;
    friend class detail::LightMap;
    friend class detail::Screen;
    friend class detail::Scroll;
    friend class detail::TextPainter;
    friend class detail::Zoom;

    Canvas(Image& target, Size size) : target_(&target), size_(size), clip_(Area::of({}, size)) {}

    /// Whether what is drawn goes straight to the same place in the image.
    bool is_direct(Blend blend) const { return may_regroup(blend) && !shrunk_; }
    /// Whether other rectangles that paint the same pixels give the same result. Not if a zoom
    /// hands over what is under each, since that changes how see-through colours are rounded.
    bool may_regroup(Blend blend) const { return zoom_ == nullptr || blend == Blend::normal; }
    /// Before a blend that reads that part of `clip_`, which on a plane may not be all there.
    void prepare(Area area, Blend blend) const;
    detail::Surface surface() const;
    PixelRows lend_pixels();
    /// The area is inside `clip_`.
    template <class Source>
    void paint(Area area, const Source& source, const detail::Paint& paint);
    template <class Source>
    void paint_black(Area area, const Source& source, detail::Paint paint);
    template <class Source>
    void paint_in_bands(Area area, const Source& source, const detail::Paint& paint);
    void place(const detail::Pixels& source, Vec2 at, const Style& style,
               const detail::Paint& paint);
    void resample(const detail::Pixels& source, Vec2 at, const Style& style,
                  const detail::Paint& paint);
    /// From `left` up to but not including `right`, in this canvas's coordinates.
    void fill(std::int64_t left, std::int64_t top, std::int64_t right, std::int64_t bottom,
              Color color, Blend blend);
    void stroke(Point from, Point to, bool with_last, Color color, Blend blend);
    void ring(Point center, int radius, bool filled, Color color, Blend blend);

    Image* target_;
    Size size_;
    Area clip_; // within the size
    Point camera_;
    bool shrunk_ = false;          // the image has only the rows and columns that the zoom keeps
    bool blackened_ = false;       // what is drawn hides what is under it, and adds no colour
    detail::Zoom* zoom_ = nullptr; // if the image is on its way to another canvas
    detail::Screen* screen_ = nullptr; // if it is the one that `draw` was given, or comes from that
};

} // namespace troupe
