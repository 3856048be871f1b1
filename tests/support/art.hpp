#pragma once

#include <troupe/gfx/picture.hpp>

#include <string>

// Small pictures as text: rows with a space between them, and a letter for each colour.
namespace troupe::test {

inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};

/// r, g, b, w (white), k (black), m (magenta), and "." for nothing.
Image image_of(std::string_view rows);
inline Picture picture_of(std::string_view rows) { return Picture(image_of(rows)); }
/// "?" for any other colour.
std::string text_of(const Image& image);
std::string text_of(const Picture& picture);
/// The box around all pixels of that colour.
Area find_color(const Image& image, Color color);

} // namespace troupe::test
