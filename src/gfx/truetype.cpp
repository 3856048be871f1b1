#include <troupe/gfx/font.hpp>

#include "gfx/glyphs.hpp"

#include <troupe/core/error.hpp>

#include <stb_truetype.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace troupe {
namespace {

enum class CharacterCodes : std::uint8_t { none, mac_roman, symbol, unicode, wide_unicode };

/// The characters of Mac OS Roman, from 128 up.
constexpr std::u16string_view mac_roman_characters =
    u"\u00c4\u00c5\u00c7\u00c9\u00d1\u00d6\u00dc\u00e1\u00e0\u00e2\u00e4\u00e3\u00e5\u00e7\u00e9"
    u"\u00e8\u00ea\u00eb\u00ed\u00ec\u00ee\u00ef\u00f1\u00f3\u00f2\u00f4\u00f6\u00f5\u00fa\u00f9"
    u"\u00fb\u00fc\u2020\u00b0\u00a2\u00a3\u00a7\u2022\u00b6\u00df\u00ae\u00a9\u2122\u00b4\u00a8"
    u"\u2260\u00c6\u00d8\u221e\u00b1\u2264\u2265\u00a5\u00b5\u2202\u2211\u220f\u03c0\u222b\u00aa"
    u"\u00ba\u03a9\u00e6\u00f8\u00bf\u00a1\u00ac\u221a\u0192\u2248\u2206\u00ab\u00bb\u2026\u00a0"
    u"\u00c0\u00c3\u00d5\u0152\u0153\u2013\u2014\u201c\u201d\u2018\u2019\u00f7\u25ca\u00ff\u0178"
    u"\u2044\u20ac\u2039\u203a\ufb01\ufb02\u2021\u00b7\u201a\u201e\u2030\u00c2\u00ca\u00c1\u00cb"
    u"\u00c8\u00cd\u00ce\u00cf\u00cc\u00d3\u00d4\uf8ff\u00d2\u00da\u00db\u00d9\u0131\u02c6\u02dc"
    u"\u00af\u02d8\u02d9\u02da\u00b8\u02dd\u02db\u02c7";

/// Big-endian, and 0 past the end.
std::size_t font_number(std::string_view bytes, std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (const char byte : bytes.substr(std::min(at, bytes.size()), size))
        value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

/// Where it starts, or 0 if the font has none.
std::size_t find_font_table(std::string_view bytes, std::size_t start, std::string_view name) {
    for (std::size_t i = 0; i < font_number(bytes, start + 4, 2); ++i) {
        const std::size_t entry = start + 12 + 16 * i;
        if (bytes.substr(entry, 4) == name) return font_number(bytes, entry + 8, 4);
    }
    return 0;
}

// stb takes the last table that claims to be Unicode, even one of a format that it cannot read,
// and no other kind. So the best one is made the only one, and given that claim.
CharacterCodes choose_character_table(std::string& bytes, std::size_t cmap) {
    using enum CharacterCodes;
    CharacterCodes best = none;
    std::string offset;
    for (std::size_t i = 0; i < font_number(bytes, cmap + 2, 2); ++i) {
        const std::size_t record = cmap + 4 + 8 * i;
        if (record + 8 > bytes.size()) break;
        const std::size_t platform = font_number(bytes, record, 2);
        const std::size_t encoding = font_number(bytes, record + 2, 2);
        const std::size_t table = cmap + font_number(bytes, record + 4, 4);
        const std::size_t format = font_number(bytes, table, 2);
        if (table + 6 > bytes.size() ||
            (format != 0 && format != 4 && format != 6 && format != 12 && format != 13))
            continue;
        CharacterCodes codes = none;
        if (platform == 1 && encoding == 0) codes = mac_roman;
        if (platform == 3 && encoding == 0) codes = symbol;
        if (platform == 0 || (platform == 3 && (encoding == 1 || encoding == 10)))
            codes = format >= 12 ? wide_unicode : unicode;
        if (codes < best) continue;
        best = codes;
        offset = bytes.substr(record + 4, 4);
    }
    if (best != none) bytes.replace(cmap + 2, 10, std::string("\0\1\0\3\0\1", 6) + offset);
    return best;
}

// stb reads wherever the table directory points, so a cut-off file has to be caught before it.
bool has_whole_tables(std::string_view bytes, std::size_t start) {
    const auto number = [&](std::size_t at, std::size_t size) -> std::uint64_t {
        return font_number(bytes, at, size);
    };
    if (start + 12 > bytes.size()) return false;
    for (std::size_t i = 0; i < number(start + 4, 2); ++i) {
        const std::size_t entry = start + 12 + 16 * i;
        if (entry + 16 > bytes.size()) return false;
        if (number(entry + 8, 4) + number(entry + 12, 4) > bytes.size()) return false;
    }
    return true;
}

class TrueType final : public Font {
public:
    TrueType(std::string bytes, int size) : bytes_(std::move(bytes)) {
        const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
        const int start = bytes_.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(data, 0);
        if (start < 0) throw Error("not a TrueType or OpenType font");
        const auto at = static_cast<std::size_t>(start);
        const auto table = [&](std::string_view name) { return find_font_table(bytes_, at, name); };
        const char* const damaged = "the font is cut off or damaged";
        if (!has_whole_tables(bytes_, at) || table("cmap") == 0) throw Error(damaged);
        if (table("glyf") == 0 && table("CFF ") == 0)
            throw Error(
                "the font has only bitmaps or CFF2 outlines; save it with TrueType outlines");
        codes_ = choose_character_table(bytes_, table("cmap"));
        if (codes_ == CharacterCodes::none)
            throw Error("the font has no Unicode, Symbol or Mac Roman table of characters");
        data = reinterpret_cast<const unsigned char*>(bytes_.data());
        if (stbtt_InitFont(&info_, data, start) == 0) throw Error(damaged);
        scale_ = stbtt_ScaleForMappingEmToPixels(&info_, static_cast<float>(size));
        int ascent = 0;
        int descent = 0;
        int gap = 0;
        stbtt_GetFontVMetrics(&info_, &ascent, &descent, &gap);
        ascent_ = in_pixels(ascent);
        line_height_ = ascent_ + in_pixels(gap - descent);
    }

    const Glyph& glyph(char32_t character) const override {
        const std::lock_guard lock(mutex_);
        const Glyph*& known = characters_[character];
        if (known != nullptr) return *known;
        const int index = index_of(character);
        if (!glyphs_.contains(index)) glyphs_.emplace(index, render(index));
        known = &glyphs_.at(index);
        return *known;
    }

    int kerning(char32_t first, char32_t second) const override {
        const std::lock_guard lock(mutex_);
        if (kernings_.size() > most_kernings) kernings_.clear();
        const auto [known, is_new] = kernings_.try_emplace(std::uint64_t{first} << 32 | second);
        if (is_new) {
            known->second =
                in_pixels(stbtt_GetGlyphKernAdvance(&info_, index_of(first), index_of(second)));
        }
        return known->second;
    }

    bool has(char32_t character) const override { return index_of(character) != 0; }
    int line_height() const override { return line_height_; }
    int baseline() const override { return ascent_; }

private:
    static constexpr std::size_t most_kernings = 65'536;

    int index_of(char32_t character) const {
        auto code = static_cast<int>(std::min<char32_t>(character, 0x110000));
        if (codes_ == CharacterCodes::mac_roman && code >= 128) {
            const auto found = std::ranges::find(mac_roman_characters, character);
            if (found == mac_roman_characters.end()) return 0;
            code = 128 + static_cast<int>(found - mac_roman_characters.begin());
        }
        const int index = stbtt_FindGlyphIndex(&info_, code);
        // A symbol font keeps its characters in a private range.
        const bool is_moved = index == 0 && codes_ == CharacterCodes::symbol && code < 256;
        return is_moved ? stbtt_FindGlyphIndex(&info_, 0xf000 + code) : index;
    }

    int in_pixels(int units) const { return rounded(units * static_cast<double>(scale_)); }

    Glyph render(int index) const {
        Point low;
        Point high;
        stbtt_GetGlyphBitmapBox(&info_, index, scale_, scale_, &low.x, &low.y, &high.x, &high.y);
        Image image({high.x - low.x, high.y - low.y});
        const auto [width, height] = image.size();
        std::vector<unsigned char> cover(image.pixels().size());
        stbtt_MakeGlyphBitmap(&info_, cover.data(), width, height, width, scale_, scale_, index);
        for (std::size_t i = 0; i < cover.size(); ++i) {
            image.pixels()[i] = to_pixel(white.with_alpha(cover[i]));
        }
        int advance = 0;
        stbtt_GetGlyphHMetrics(&info_, index, &advance, nullptr);
        Picture picture(std::move(image));
        // Many pixel fonts leave their own sign for a missing glyph empty.
        if (index == 0 && picture.coverage() == Coverage::none)
            return detail::box_glyph(line_height_, ascent_);
        return {std::move(picture), {low.x, ascent_ + low.y}, in_pixels(advance)};
    }

    std::string bytes_;
    stbtt_fontinfo info_{};
    CharacterCodes codes_ = CharacterCodes::none;
    float scale_ = 0;
    int ascent_ = 0;
    int line_height_ = 0;
    mutable std::mutex mutex_;
    mutable std::map<int, Glyph> glyphs_;
    mutable std::unordered_map<char32_t, const Glyph*> characters_;
    mutable std::unordered_map<std::uint64_t, int> kernings_;
};

} // namespace

std::shared_ptr<const Font> decode_font(std::string bytes, int size) {
    if (size < 1 || size > 1024) throw Error("a font's size must be from 1 to 1,024 px");
    return std::make_shared<const TrueType>(std::move(bytes), size);
}

} // namespace troupe
