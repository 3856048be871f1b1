#include <troupe/gfx/font.hpp>

#include <troupe/core/error.hpp>

#include <stb_truetype.h>

#include <map>
#include <mutex>
#include <utility>

namespace troupe {
namespace {

// stb reads wherever the table directory points, so a cut-off file has to be caught before it.
bool has_whole_tables(std::string_view bytes, std::size_t start) {
    const auto number = [&](std::size_t at, std::size_t size) {
        std::uint64_t value = 0;
        for (const char byte : bytes.substr(at, size)) {
            value = value << 8 | static_cast<unsigned char>(byte);
        }
        return value;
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
        if (!has_whole_tables(bytes_, static_cast<std::size_t>(start)) ||
            stbtt_InitFont(&info_, data, start) == 0) {
            throw Error("the font is cut off or damaged");
        }
        scale_ = stbtt_ScaleForMappingEmToPixels(&info_, static_cast<float>(size));
        int ascent = 0;
        int descent = 0;
        int gap = 0;
        stbtt_GetFontVMetrics(&info_, &ascent, &descent, &gap);
        ascent_ = in_pixels(ascent);
        line_height_ = ascent_ + in_pixels(gap - descent);
    }

    const Glyph& glyph(char32_t character) const override {
        const int index = stbtt_FindGlyphIndex(&info_, static_cast<int>(character));
        const std::lock_guard lock(mutex_);
        const auto known = glyphs_.find(index);
        return (known != glyphs_.end() ? known : glyphs_.emplace(index, render(index)).first)
            ->second;
    }

    int kerning(char32_t first, char32_t second) const override {
        return in_pixels(stbtt_GetCodepointKernAdvance(&info_, static_cast<int>(first),
                                                       static_cast<int>(second)));
    }

    int line_height() const override { return line_height_; }

private:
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
        return {Picture(std::move(image)), {low.x, ascent_ + low.y}, in_pixels(advance)};
    }

    std::string bytes_;
    stbtt_fontinfo info_{};
    float scale_ = 0;
    int ascent_ = 0;
    int line_height_ = 0;
    mutable std::mutex mutex_;
    mutable std::map<int, Glyph> glyphs_;
};

} // namespace

std::shared_ptr<const Font> decode_font(std::string bytes, int size) {
    if (size < 1 || size > 1024) throw Error("a font's size must be from 1 to 1,024 px");
    return std::make_shared<const TrueType>(std::move(bytes), size);
}

} // namespace troupe
