#include <troupe/gfx/color.hpp>

#include <charconv>

namespace troupe {

std::optional<Color> Color::from_hex(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return {};
    std::uint32_t hex = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, hex, 16).ptr != end) return {};
    return rgb(hex).with_alpha(text.size() == 9 ? static_cast<std::uint8_t>(hex >> 24) : 255);
}

} // namespace troupe
