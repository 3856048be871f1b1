#include <troupe/gfx/image.hpp>

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

Image::Image(Size size, Color fill) : size_(size) {
    if (std::min(size.width, size.height) < 0 ||
        std::max(size.width, size.height) > max_image_side) {
        throw Error(fmt::format("an image of {}x{} px is outside the limit of {} px a side",
                                size.width, size.height, max_image_side));
    }
    pixels_.assign(static_cast<std::size_t>(size.area()), to_pixel(fill));
}

void Image::make_transparent(Color key) { std::ranges::replace(pixels_, to_pixel(key), Pixel{0}); }

} // namespace troupe
