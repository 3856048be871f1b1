#pragma once

#include <troupe/gfx/color.hpp>

#include <troupe/core/geometry.hpp>

#include <vector>

namespace troupe::detail {

/// A picture file's own numbers, row by row. An Image loses the colour of what is transparent.
struct Channels {
    Size size{};
    std::vector<Color> colors{};
};

/// Of the same files as `decode_image`.
Channels decode_channels(std::string_view bytes);

} // namespace troupe::detail
