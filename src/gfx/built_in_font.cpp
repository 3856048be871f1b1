#include <troupe/gfx/font.hpp>

#include "gfx/font_art.hpp"

#include <troupe/text/utf8.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace troupe {
namespace {

constexpr int rows_in_line = 11;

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

Image drawn(const detail::GlyphArt& art) {
    Image image({width_of(art.rows), rows_in_line});
    stamp(image, {0, art.top}, art.rows);
    return image;
}

Image accented(char32_t base, std::string_view mark) {
    detail::GlyphArt art =
        *std::ranges::find(detail::glyph_art, base, &detail::GlyphArt::character);
    const int width = width_of(art.rows);
    std::string rows(art.rows);
    if (art.top == 2) { // a capital gives up its sixth row to leave a gap under the mark
        const auto row = static_cast<std::size_t>(width) + 1;
        art = {base, 3, rows.erase(5 * row, row)};
    }
    Image image = drawn(art);
    stamp(image, {(width - width_of(mark) + 1) / 2, art.top - 3}, mark);
    return image;
}

class BuiltInFont final : public Font {
public:
    BuiltInFont() {
        for (const detail::GlyphArt& art : detail::glyph_art) add(art.character, drawn(art));
        for (const auto& [letters, bases, mark] : detail::accent_art) {
            for (std::size_t i = 0; i < letters.size(); ++i)
                add(letters[i], accented(bases[i], mark));
        }
        for (char32_t character = 0; character < latin_.size(); ++character)
            latin_[character] = &find(character);
    }

    const Glyph& glyph(char32_t character) const override {
        return character < latin_.size() ? *latin_[character] : find(character);
    }
    int line_height() const override { return rows_in_line; }

private:
    const Glyph& find(char32_t character) const {
        const auto found = glyphs_.find(character);
        return found != glyphs_.end() ? found->second : glyphs_.at(replacement_character);
    }

    void add(char32_t character, Image image) {
        const int advance = image.size().width + 1;
        glyphs_[character] = {Picture(std::move(image)), {}, advance};
    }

    std::map<char32_t, Glyph> glyphs_;
    std::array<const Glyph*, 256> latin_{};
};

} // namespace

const Font& built_in_font() {
    static const BuiltInFont font;
    return font;
}

} // namespace troupe
