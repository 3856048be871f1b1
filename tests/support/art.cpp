#include "support/art.hpp"

#include <troupe/gfx/canvas.hpp>

#include <algorithm>
#include <array>

namespace troupe::test {
namespace {

constexpr std::string_view letters = "rgbwkm.";
constexpr std::array colors{red, green, blue, white, black, Color{255, 0, 255}, transparent};

} // namespace

Image image_of(std::string_view rows) {
    const int width = static_cast<int>(std::min(rows.find(' '), rows.size()));
    Image image({width, static_cast<int>(rows.size() + 1) / (width + 1)});
    for (int i = 0; i < std::ssize(rows); ++i) {
        if (rows[i] != ' ')
            image.set({i % (width + 1), i / (width + 1)}, colors.at(letters.find(rows[i])));
    }
    return image;
}

std::string text_of(const Image& image) {
    std::string rows;
    for (int y = 0; y < image.size().height; ++y) {
        if (y > 0) rows += ' ';
        for (int x = 0; x < image.size().width; ++x) {
            const auto index = std::ranges::find(colors, image.at({x, y})) - colors.begin();
            rows += index < std::ssize(colors) ? letters[index] : '?';
        }
    }
    return rows;
}

std::string text_of(const Picture& picture) {
    Image image(picture.size());
    Canvas(image).draw(picture, {});
    return text_of(image);
}

Area find_color(const Image& image, Color color) {
    Area found;
    const Pixel wanted = to_pixel(color);
    const Pixel* pixels = image.pixels().data();
    const int width = image.size().width;
    for (int i = 0, count = width * image.size().height; i < count; ++i) {
        if (pixels[i] == wanted) found = unite(found, {i % width, i / width, 1, 1});
    }
    return found;
}

} // namespace troupe::test
