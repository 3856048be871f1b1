#pragma once

#include <troupe/core/geometry.hpp>

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::formats::bmfont {

/// What a channel of the pages holds, by the file's numbers.
enum class Holding : std::uint8_t { glyph, outline, both, zero, one };

/// What a .fnt file says, whichever form it has.
struct Descriptor {
    struct Character {
        int id = 0; // -1 for the glyph that stands for those missing
        Area area{};
        Point offset{};
        int advance = 0;
        int page = 0;
        int channel = 0; // 1 blue, 2 green, 4 red, 8 alpha
    };
    struct Pair {
        int first = 0;
        int second = 0;
        int amount = 0;
    };
    enum class Codes : std::uint8_t { unicode, windows_1252, other };

    Codes codes = Codes::unicode;
    bool outlined = false;
    int line_height = 0;
    int base = 0;
    /// Each channel has glyphs of its own.
    bool packed = false;
    Holding alpha = Holding::glyph;
    std::array<Holding, 3> colors{}; // red, green, blue
    std::map<int, std::string> pages{};
    std::vector<Character> characters{};
    std::vector<Pair> pairs{};
};

/// An Error is worded to follow the file's name.
Descriptor read_descriptor(std::string_view bytes);

} // namespace troupe::formats::bmfont
