#include "gfx/glyphs.hpp"

#include <troupe/gfx/canvas.hpp>

#include <algorithm>
#include <unordered_map>

namespace troupe::detail {
namespace {

Picture grown_shape(const Picture& picture) {
    const auto [width, height] = picture.size();
    if (std::max(width, height) > max_image_side - 2) return {};
    Image shape({width + 2, height + 2});
    for (int y = 0; y < height; ++y) {
        const Pixel* row = picture.pixels().corner + std::ptrdiff_t{y} * picture.pixels().stride;
        for (int x = 0; x < width; ++x) {
            const Pixel cover = (row[x] >> 24) * 0x01010101;
            for (int near = 0; near < 9 && cover != 0; ++near) {
                Pixel& pixel = shape.row(y + near / 3)[x + near % 3];
                pixel = std::max(pixel, cover);
            }
        }
    }
    return Picture(std::move(shape));
}

class OutlineCache {
public:
    const Picture& of(const Picture& picture) {
        const auto found = entries_.find(picture.pixels().corner);
        if (found != entries_.end() && found->second.source.size() == picture.size())
            return found->second.outline;
        if (pixels_ > most_pixels) *this = {};
        pixels_ += picture.size().area() + 256;
        return (entries_[picture.pixels().corner] = {picture, grown_shape(picture)}).outline;
    }

private:
    static constexpr std::int64_t most_pixels = 4 << 20;

    struct Entry {
        Picture source; // held, so that no other picture can come to have its address
        Picture outline;
    };
    std::unordered_map<const Pixel*, Entry> entries_;
    std::int64_t pixels_ = 0;
};

} // namespace

Glyph box_glyph(int line_height, int baseline) {
    const int bottom = std::clamp(std::max(baseline, line_height / 2), 3, 4096);
    const int height = std::max(bottom * 7 / 9, 3);
    Image image({std::max(height * 4 / 7, 3), height});
    Canvas(image).rect(image.area(), white);
    const int advance = image.size().width + 1 + height / 12;
    return {Picture(std::move(image)), {0, bottom - height}, advance};
}

Picture enlarged(const Picture& picture, int factor) {
    if (factor == 1 || picture.size().empty()) return picture;
    Image image({picture.size().width * factor, picture.size().height * factor});
    Canvas(image).draw(picture, {}, {.scale = to_vec(Point{factor, factor})});
    return Picture(std::move(image));
}

const Picture& outline_of(const Picture& picture) {
    thread_local OutlineCache cache;
    return cache.of(picture);
}

} // namespace troupe::detail
