#include "platform/icon.hpp"

#include <troupe/platform/platform.hpp>

#include <algorithm>
#include <array>

namespace troupe::detail {
namespace {

Pixel mean_of(const Image& picture, Area area) {
    std::array<std::int64_t, 4> sums{};
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (const Pixel pixel : std::span(picture.row(y) + area.x, area.width)) {
            for (std::size_t i = 0; i < 4; ++i) sums[i] += pixel >> 8 * i & 255;
        }
    }
    Pixel mean = 0;
    for (std::size_t i = 0; i < 4; ++i)
        mean |= static_cast<Pixel>(sums[i] / area.size().area()) << 8 * i;
    return mean;
}

} // namespace

Image icon_of(const Image& picture, int side) {
    const Size size = picture.size();
    const Area place = letterbox(size, {side, side}, Scaling::fitted);
    Image icon({side, side});
    for (int y = 0; y < place.height; ++y) {
        const int top = y * size.height / place.height;
        const int height = std::max((y + 1) * size.height / place.height - top, 1);
        for (int x = 0; x < place.width; ++x) {
            const int left = x * size.width / place.width;
            const int width = std::max((x + 1) * size.width / place.width - left, 1);
            icon.row(place.y + y)[place.x + x] = mean_of(picture, {left, top, width, height});
        }
    }
    return icon;
}

} // namespace troupe::detail
