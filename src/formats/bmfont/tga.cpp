#include "formats/bmfont/tga.hpp"

#include "core/bytes.hpp"

#include <troupe/gfx/image.hpp>

#include <algorithm>

namespace troupe::formats::bmfont {

detail::Channels read_tga(std::string_view bytes) {
    detail::ByteReader in(bytes);
    const auto id_length = static_cast<std::size_t>(in.fixed(1));
    const bool has_palette = in.fixed(1) != 0;
    const std::uint64_t type = in.fixed(1);
    in.take(9);
    detail::Channels picture{{static_cast<int>(in.fixed(2)), static_cast<int>(in.fixed(2))}};
    const std::uint64_t depth = in.fixed(1);
    const bool runs_upward = (in.fixed(1) & 0x20) == 0;
    in.take(id_length);

    const bool in_runs = type == 10 || type == 11;
    const bool is_grey = (type == 3 || type == 11) && depth == 8;
    const bool is_true_color = (type == 2 || type == 10) && (depth == 24 || depth == 32);
    if (has_palette || (!is_grey && !is_true_color))
        throw Error("is not a TGA in 8-bit grey or 24 or 32-bit colour; save it as a PNG");
    const auto [width, height] = picture.size;
    if (picture.size.empty() || std::max(width, height) > max_image_side)
        throw Error("is empty, or past the limit of 16384 px a side");

    const auto take_color = [&] {
        const std::uint64_t bits = in.fixed(static_cast<int>(depth / 8));
        if (is_grey) return rgb(static_cast<std::uint32_t>(bits) * 0x010101);
        const Color color = rgb(static_cast<std::uint32_t>(bits));
        return depth == 32 ? color.with_alpha(static_cast<std::uint8_t>(bits >> 24)) : color;
    };
    std::vector<Color>& colors = picture.colors;
    const auto total = static_cast<std::size_t>(picture.size.area());
    while (colors.size() < total) {
        const auto header = static_cast<std::size_t>(in_runs ? in.fixed(1) : 0);
        const std::size_t count = std::min((header & 127) + 1, total - colors.size());
        if (header >= 128) {
            colors.insert(colors.end(), count, take_color());
        } else {
            for (std::size_t i = 0; i < count; ++i) colors.push_back(take_color());
        }
    }
    for (std::ptrdiff_t y = 0; runs_upward && y < height / 2; ++y) {
        const auto row = colors.begin() + y * width;
        std::swap_ranges(row, row + width, colors.end() - (y + 1) * width);
    }
    return picture;
}

} // namespace troupe::formats::bmfont
