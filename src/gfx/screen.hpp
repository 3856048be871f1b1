#pragma once

#include <troupe/gfx/canvas.hpp>
#include <troupe/gfx/plane.hpp>

#include <memory>

namespace troupe::detail {

/// What a game's `draw` draws on: a stack of planes, which is just one unless the game asks.
///
/// The game's canvas always draws into the same image, which is on top. To put a plane under it,
/// the screen moves that image's pixels down into the stack and leaves it empty.
class Screen {
public:
    struct Inked {
        Image* image = nullptr;
        Area ink{};
    };

    /// `detail` is as in `Settings`.
    explicit Screen(Size size, int detail = 1);

    /// Begins a frame. If it is `smooth`, stages get planes of their own.
    Canvas begin(Color background, bool smooth = false);
    /// That canvas's image.
    const Image& top() const { return top_; }
    // Either ends the frame, and what it gives lasts until the next begins.
    /// From the bottom up.
    std::span<const Plane> planes();
    /// As one image, of `detail` times the canvas's size.
    const Image& flattened();

    // For a canvas.

    Canvas detailed(const Canvas& canvas);
    /// Only normal blending works on a plane by itself. For any other, this first copies into that
    /// area of the image what the planes under it show.
    void merge_under(Image& image, Area area, Blend blend);
    /// For light, which is the same on each plane apart, and so need not merge those of a stage.
    /// Gives the others that it must be put on, whose pixels are in the places of the image's own.
    std::span<const Inked> separate_under(Image& image, Area area);

private:
    friend class Scroll;

    /// An empty one, which lasts for this frame.
    Image& take_image(Size size);
    /// Moves the pixels of a plane that is being drawn into the stack.
    void push(Image& image, Plane plane);
    void push_top() { push(top_, Plane::of(top_, size_)); }
    Image& image_of(const Plane& plane);
    void seal_erased();
    void draw_under(const Plane& plane, std::span<const Plane> under, Area area);

    Size size_;
    int detail_;
    bool smooth_ = false;
    Image top_;
    std::vector<Plane> stack_;
    int detailed_planes_ = 0;
    int stages_ = 0;                   // that are being drawn, one inside another
    const Plane* scrolling_ = nullptr; // that a stage is drawing into
    std::vector<std::unique_ptr<Image>> taken_;
    std::vector<std::unique_ptr<Image>> spare_; // the last frame's
    Image* erased_image_ = nullptr;
    Area erased_;
    Image scratch_;
    std::vector<Inked> separate_;
};

} // namespace troupe::detail
