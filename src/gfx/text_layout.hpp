#pragma once

#include <troupe/gfx/canvas.hpp>

#include <algorithm>
#include <limits>
#include <optional>

// How plain and rich text become lines of glyphs. Lengths are in the font's own pixels.
namespace troupe::detail {

inline const Font& font_of(const TextStyle& style) {
    return style.font != nullptr ? *style.font : built_in_font();
}

inline int scale_of(const TextStyle& style) { return std::clamp(style.scale, 1, 64); }

/// A picture that stands in a line as a letter does, before that byte of the text.
struct Inset {
    std::size_t at = 0;
    const Glyph* glyph = nullptr;
};

struct SetGlyph {
    enum class Role : std::uint8_t { letter, mark, space, line_end, inset };
    enum class Break : std::uint8_t { never, allowed, with_hyphen };

    const Glyph* glyph = nullptr; // null for a line's end
    std::size_t at = 0;           // its first byte
    std::int64_t x = 0;           // in its line
    char32_t character = 0;       // as the font was asked for it
    int kerning = 0;              // after the one before, on the same line
    Role role = Role::letter;
    Break before = Break::never;
};

/// The glyphs from `first` up to `last`. The spaces at which it was wrapped are in no line.
struct TextLine {
    std::size_t first = 0;
    std::size_t last = 0;
    std::int64_t width = 0;
    bool hyphen = false; // one is drawn at its end, within the width
};

struct TextLayout {
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    std::vector<SetGlyph> glyphs;
    std::vector<TextLine> lines;

    /// Replaces all that it held. The insets are in order.
    void set(std::string_view text, const TextStyle& style, std::span<const Inset> insets = {});
    /// Breaks the glyphs into lines afresh.
    void wrap(const Font& font, std::int64_t width);
};

std::int64_t widest(std::span<const TextLine> lines);

struct GlyphLook {
    Color color = white;
    Color outline = transparent;
    Point shift{};
};

/// Lines to draw.
struct TextBlock {
    std::span<const SetGlyph> glyphs;
    std::span<const TextLine> lines;
    int line_height = 0;
    /// In place of the style's, for each glyph from the first line's first. Those beyond are not
    /// drawn.
    std::optional<std::span<const GlyphLook>> looks{};
};

void draw_block(Canvas& canvas, Point at, const TextBlock& block, const TextStyle& style);

} // namespace troupe::detail
