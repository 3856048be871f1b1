#include <troupe/gfx/font.hpp>

#include "gfx/glyphs.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <array>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace troupe {
namespace {

class FontChain final : public Font {
public:
    explicit FontChain(std::vector<const Font*> fonts) : fonts_(std::move(fonts)) {
        for (const Font* font : fonts_) {
            above_ = std::max(above_, font->baseline());
            below_ = std::max(below_, font->line_height() - font->baseline());
        }
        for (char32_t character = 0; character < ascii_.size(); ++character)
            ascii_[character] = choose(character);
    }

    const Glyph& glyph(char32_t character) const override { return choice(character).glyph; }
    bool has(char32_t character) const override { return choice(character).found; }
    int kerning(char32_t first, char32_t second) const override {
        const Font* font = choice(first).font;
        return font != nullptr && font == choice(second).font ? font->kerning(first, second) : 0;
    }
    int line_height() const override { return above_ + below_; }
    int baseline() const override { return above_; }

private:
    struct Choice {
        Glyph glyph{};
        const Font* font = nullptr; // whose kerning holds
        bool found = false;
    };

    const Choice& choice(char32_t character) const {
        if (character < ascii_.size()) return ascii_[character];
        const std::lock_guard lock(mutex_);
        const auto known = others_.find(character);
        if (known != others_.end()) return known->second;
        return others_.emplace(character, choose(character)).first->second;
    }

    Choice choose(char32_t character) const {
        for (const Font* font : fonts_) {
            if (font->has(character)) return {on_baseline(*font, character), font, true};
        }
        const Font& first = *fonts_.front();
        const Font& last = built_in_font();
        if (!last.has(character)) return {on_baseline(first, character)};
        const int factor = std::clamp(first.baseline() / last.baseline(), 1, 64);
        return {on_baseline(last, character, factor), nullptr, true};
    }

    Glyph on_baseline(const Font& font, char32_t character, int factor = 1) const {
        const Glyph& own = font.glyph(character);
        return {detail::enlarged(own.picture, factor),
                {own.offset.x * factor, above_ + (own.offset.y - font.baseline()) * factor},
                own.advance * factor};
    }

    std::vector<const Font*> fonts_;
    int above_ = 0;
    int below_ = 0;
    std::array<Choice, 128> ascii_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<char32_t, Choice> others_;
};

} // namespace

std::shared_ptr<const Font> make_font_chain(std::vector<const Font*> fonts) {
    if (fonts.empty()) throw Error("a chain of fonts needs at least one");
    std::ranges::replace(fonts, static_cast<const Font*>(nullptr), &built_in_font());
    return std::make_shared<const FontChain>(std::move(fonts));
}

} // namespace troupe
