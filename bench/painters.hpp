#pragma once

#include <troupe/gfx/picture.hpp>

#include <memory>

namespace troupe::bench {

/// One of a set of pictures, and where it goes.
struct Stroke {
    std::size_t picture = 0;
    Point at;
    /// Radians, clockwise about its middle.
    double turn = 0;
};

/// What each library is to draw, over an opaque backdrop.
struct Painting {
    Size size;
    std::vector<Picture> pictures{};
    std::vector<Stroke> strokes{};
    bool flipped = false;
    bool turned = false;
    int scale = 1;
};

inline constexpr Color backdrop = rgb(0x203040);

class Painter {
public:
    virtual ~Painter() = default;

    virtual void paint() = 0;
    virtual Image result() const = 0;
};

std::unique_ptr<Painter> sdl_painter(const Painting& painting);
std::unique_ptr<Painter> pixman_painter(const Painting& painting);

/// The pixels of a picture by themselves.
Image copy_of(const Picture& picture);

} // namespace troupe::bench
