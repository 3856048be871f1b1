#pragma once

#include <troupe/gfx/picture.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// White on transparent, so that a tint colours it.
struct Glyph {
    Picture picture;
    /// Of the picture, from the pen at the top of the line.
    Point offset;
    /// How far the pen then moves, in pixels.
    int advance = 0;

    TROUPE_FIELDS(picture, offset, advance)
};

/// Safe to share, also between threads.
class Font {
public:
    virtual ~Font() = default;

    /// A character that the font lacks gives a box.
    virtual const Glyph& glyph(char32_t character) const = 0;
    /// Whether it has a glyph of its own for that.
    virtual bool has(char32_t /*character*/) const { return true; }
    /// Pixels to add between two characters.
    virtual int kerning(char32_t /*first*/, char32_t /*second*/) const { return 0; }
    virtual int line_height() const = 0;
    /// From the top of a line to where its letters stand.
    virtual int baseline() const { return line_height() - line_height() / 5; }
};

/// A proportional pixel font that covers Latin-1, Latin Extended-A and Cyrillic, in lines 11 px
/// high.
const Font& built_in_font();

/// A TrueType or OpenType font, at an em of 1 to 1,024 px. The reader trusts the file's tables, so
/// give it the game's own fonts and never a player's.
std::shared_ptr<const Font> decode_font(std::string bytes, int size);

/// Takes each glyph from the first of the fonts that has it, or else from the built-in one. They
/// share a baseline, and a line has room for each of those given. They must outlive it.
std::shared_ptr<const Font> make_font_chain(std::vector<const Font*> fonts);

/// The characters of a text that would be drawn as boxes, in order of their numbers and once each.
std::u32string missing_glyphs(std::string_view text, const Font& font);

enum class Align : std::uint8_t { left, center, right };

/// How to draw text.
struct TextStyle {
    Color color = white;
    /// Which part of each line is at the given x.
    Align align = Align::left;
    /// Lines are wrapped to this many pixels. 0 for no wrapping.
    int width = 0;
    /// Each pixel of the font becomes this many a side, from 1 to 64.
    int scale = 1;
    /// Drawn one font pixel down and to the right.
    Color shadow = transparent;
    /// Drawn one font pixel all round. Like the shadow, it adds nothing to a text's size.
    Color outline = transparent;
    /// Null for the built-in font.
    const Font* font = nullptr;
};

/// The lines of a UTF-8 text, as views into it. Breaks at line ends, then where Unicode's rules
/// allow, and inside a word only if it is too long for a line.
std::vector<std::string_view> wrap_text(std::string_view text, const TextStyle& style = {});
Size measure_text(std::string_view text, const TextStyle& style = {});

} // namespace troupe
