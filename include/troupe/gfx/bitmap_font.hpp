#pragma once

#include <troupe/gfx/font.hpp>

namespace troupe {

/// A font whose glyphs are already pictures, as data.
struct BitmapFont {
    struct Entry {
        char32_t character = 0;
        Glyph glyph{};

        TROUPE_FIELDS(character, glyph)
    };
    struct Kerning {
        char32_t first = 0;
        char32_t second = 0;
        int amount = 0;

        TROUPE_FIELDS(first, second, amount)
    };

    int line_height = 0;
    /// From the top of a line.
    int baseline = 0;
    /// In any order. That of U+FFFD, if there is one, stands for those that are missing.
    std::vector<Entry> glyphs{};
    std::vector<Kerning> kernings{};

    TROUPE_FIELDS(line_height, baseline, glyphs, kernings)
};

/// Refuses a line height that is not from 1 to 4,096 px.
std::shared_ptr<const Font> make_font(BitmapFont description);

/// How glyphs are laid out in a picture that has one in each cell.
struct GlyphGrid {
    Size cell{8, 8};
    /// UTF-8, row by row; a line feed skips the rest of a row. If it is empty, the cells count up
    /// from `first`.
    std::string characters{};
    char32_t first = ' ';
    /// Each glyph is as wide as its ink and one pixel more, and not as its cell.
    bool proportional = false;
    /// Pixels to add after each glyph. It may be negative.
    int spacing = 0;
    /// From the top of a cell. 0 finds it from the capitals or digits.
    int baseline = 0;
    /// Before the first cell, and between cells.
    Size margin{};
    Size gap{};

    TROUPE_FIELDS(cell, characters, first, proportional, spacing, baseline, margin, gap)
};

/// If no pixel of the sheet is see-through, its commonest colour is the background. Glyphs that are
/// all of one colour become white. An empty cell is a glyph that the font lacks.
BitmapFont cut_into_glyphs(const Picture& sheet, const GlyphGrid& grid);

} // namespace troupe
