#include <troupe/gfx/bitmap_font.hpp>

#include "gfx/font_art.hpp"
#include "gfx/font_art_extended.hpp"

#include <algorithm>

namespace troupe {
namespace {

constexpr int rows_in_line = 11;
constexpr int rows_above_baseline = 9;

int width_of(std::string_view rows) {
    return static_cast<int>(std::min(rows.find(' '), rows.size()));
}

void stamp(Image& image, Point corner, std::string_view rows) {
    Point at = corner;
    for (const char c : rows) {
        if (c == '#') image.set(at, white);
        at = c == ' ' ? Point{corner.x, at.y + 1} : at + Point{1, 0};
    }
}

const detail::GlyphArt& art_of(char32_t character) {
    const auto* found =
        std::ranges::find(detail::glyph_art, character, &detail::GlyphArt::character);
    if (found != std::end(detail::glyph_art)) return *found;
    return *std::ranges::find(detail::extended_art, character, &detail::GlyphArt::character);
}

Glyph drawn(const detail::GlyphArt& art, const detail::AccentArt& accent = {}) {
    using enum detail::AccentArt::Place;
    const int width = width_of(art.rows);
    const int spare = width - width_of(accent.rows);
    std::string rows(art.rows);
    int top = art.top;
    if (accent.place == above && !accent.rows.empty() && top == 2) {
        // A capital gives up its sixth row to leave a gap under the mark.
        const auto row = static_cast<std::size_t>(width) + 1;
        rows.erase(5 * row, row);
        ++top;
    }
    Image image({std::max(width, width_of(accent.rows)), rows_in_line});
    stamp(image, {0, top}, rows);
    stamp(image,
          {accent.place == below_right ? spare : (spare + 1) / 2,
           accent.place == above ? top - 3 : rows_above_baseline},
          accent.rows);
    const int advance = image.size().width + 1;
    return {Picture(std::move(image)), {}, advance};
}

BitmapFont built_in_glyphs() {
    BitmapFont font{rows_in_line, rows_above_baseline};
    for (const auto& art : detail::glyph_art) font.glyphs.push_back({art.character, drawn(art)});
    for (const auto& art : detail::extended_art) font.glyphs.push_back({art.character, drawn(art)});
    for (const detail::AccentArt& accent : detail::accent_art) {
        for (std::size_t i = 0; i < accent.letters.size(); ++i)
            font.glyphs.push_back({accent.letters[i], drawn(art_of(accent.bases[i]), accent)});
    }
    // Marks of stress, which go over the letter before them.
    font.glyphs.push_back({0x300, {drawn(art_of('`')).picture, {-4, -1}, 0}});
    font.glyphs.push_back({0x301, {drawn(art_of(U'´')).picture, {-4, -1}, 0}});
    return font;
}

} // namespace

const Font& built_in_font() {
    static const std::shared_ptr<const Font> font = make_font(built_in_glyphs());
    return *font;
}

} // namespace troupe
