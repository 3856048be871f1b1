#pragma once

#include <troupe/core/geometry.hpp>
#include <troupe/gfx/color.hpp>

#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

inline constexpr int max_image_side = 16384;

namespace detail {
/// Starts pixels on a cache line, so that a row of a 16 px tile is one line and not two.
/// A spare line at the end lets a whole vector be loaded from any pixel.
template <class T>
struct LineAligned {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    LineAligned() = default;
    template <class Other>
    LineAligned(LineAligned<Other> /*other*/) {} // NOLINT(*-explicit-*): allocators convert

    static T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T) + std::size_t(line), line));
    }
    static void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, line); }
    bool operator==(const LineAligned&) const = default;
};
} // namespace detail

/// Pixels that can be changed, row by row. Draw into one with a Canvas.
class Image {
public:
    Image() = default;
    /// Refuses a side that is negative or above `max_image_side`.
    explicit Image(Size size, Color fill = transparent);

    Size size() const { return size_; }
    Area area() const { return Area::of({}, size_); }
    /// Row by row, with colours multiplied by alpha.
    std::span<Pixel> pixels() { return pixels_; }
    std::span<const Pixel> pixels() const { return pixels_; }
    /// Unchecked.
    Pixel* row(int y) { return pixels_.data() + std::ptrdiff_t{y} * size_.width; }
    const Pixel* row(int y) const { return pixels_.data() + std::ptrdiff_t{y} * size_.width; }

    /// Transparent outside the image.
    Color at(Point p) const { return area().contains(p) ? to_color(row(p.y)[p.x]) : transparent; }
    /// Does nothing outside the image.
    void set(Point p, Color color) {
        if (area().contains(p)) row(p.y)[p.x] = to_pixel(color);
    }
    /// Clears every pixel of that colour: for art with a magenta background.
    void make_transparent(Color key);

    bool operator==(const Image&) const = default;

private:
    Size size_;
    std::vector<Pixel, detail::LineAligned<Pixel>> pixels_;

    TROUPE_FIELDS(size_, pixels_)
};

/// Reads the bytes of a PNG, JPEG, BMP or GIF (its first frame).
Image decode_image(std::string_view bytes);
std::string encode_png(const Image& image);
void save_png(const Image& image, const std::string& path);

} // namespace troupe
