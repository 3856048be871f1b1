#include <troupe/gfx/bitmap_font.hpp>

#include "gfx/glyphs.hpp"

#include <troupe/core/error.hpp>
#include <troupe/text/utf8.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <utility>

namespace troupe {
namespace {

class PictureFont final : public Font {
public:
    explicit PictureFont(BitmapFont description)
        : data_(std::move(description)),
          missing_(detail::box_glyph(data_.line_height, data_.baseline)) {
        auto& glyphs = data_.glyphs;
        if (std::ranges::count(glyphs, U' ', &BitmapFont::Entry::character) == 0)
            glyphs.push_back({' ', {{}, {}, std::max(data_.line_height / 3, 1)}});
        std::ranges::stable_sort(glyphs, {}, &BitmapFont::Entry::character);
        std::ranges::stable_sort(data_.kernings, {}, pair_of);
        for (const BitmapFont::Kerning& pair : data_.kernings)
            kerned_.set(pair.first % kerned_.size());

        const Glyph& own = search(replacement_character);
        if (own.picture.coverage() != Coverage::none) missing_ = own;
        for (char32_t character = 0; character < alphabets_.size(); ++character)
            alphabets_[character] = &search(character);
    }

    const Glyph& glyph(char32_t character) const override {
        return character < alphabets_.size() ? *alphabets_[character] : search(character);
    }
    bool has(char32_t character) const override { return &glyph(character) != &missing_; }
    int kerning(char32_t first, char32_t second) const override {
        if (!kerned_[first % kerned_.size()]) return 0;
        const std::uint64_t wanted = pack_words(first, second);
        const auto found = std::ranges::lower_bound(data_.kernings, wanted, {}, pair_of);
        return found != data_.kernings.end() && pair_of(*found) == wanted ? found->amount : 0;
    }
    int line_height() const override { return data_.line_height; }
    int baseline() const override { return data_.baseline; }

private:
    static constexpr auto pair_of = [](const BitmapFont::Kerning& pair) {
        return pack_words(pair.first, pair.second);
    };

    const Glyph& search(char32_t character) const {
        const auto found =
            std::ranges::lower_bound(data_.glyphs, character, {}, &BitmapFont::Entry::character);
        return found != data_.glyphs.end() && found->character == character ? found->glyph
                                                                            : missing_;
    }

    BitmapFont data_;
    Glyph missing_;
    std::array<const Glyph*, 0x500> alphabets_{}; // up to the end of Cyrillic
    std::bitset<2048> kerned_;                    // rules out most first characters at once
};

} // namespace

std::shared_ptr<const Font> make_font(BitmapFont description) {
    if (description.line_height < 1 || description.line_height > 4096)
        throw Error("a font's line height must be from 1 to 4,096 px");
    return std::make_shared<const PictureFont>(std::move(description));
}

} // namespace troupe
